#include "nodes/io/profiles.h"

#include <lcms2.h>

namespace kerf::io {
namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

// Null if the profile is, or does not suit the format.
Transform transform_to_srgb(cmsHPROFILE profile, cmsUInt32Number stored, cmsUInt32Number shown,
                            cmsUInt32Number flags) {
  const Profile from(profile, cmsCloseProfile);
  if (!from) return {nullptr, cmsDeleteTransform};
  const Profile to(cmsCreate_sRGBProfile(), cmsCloseProfile);
  return {
      cmsCreateTransform(from.get(), stored, to.get(), shown, INTENT_RELATIVE_COLORIMETRIC, flags),
      cmsDeleteTransform};
}

Transform press(std::string_view profile, cmsUInt32Number stored, cmsUInt32Number shown) {
  return transform_to_srgb(
      profile.empty() ? nullptr : cmsOpenProfileFromMem(profile.data(), profile.size()), stored,
      shown, cmsFLAGS_BLACKPOINTCOMPENSATION);
}

// As lcms has 16 bits: a* is 257 (a* + 128), and all else spans the whole range.
template <class T>
std::uint16_t widened(T sample, ColorModel model, Index channel) {
  constexpr unsigned step = sizeof(T) == 1 ? 256 : 1;
  const bool is_signed = model == ColorModel::lab && channel > 0;
  if (sizeof(T) == 2 && !is_signed && model != ColorModel::icc_lab) return sample;
  const unsigned in_256ths = sample * step ^ (is_signed ? 0x8000 : 0);
  return std::min(in_256ths * 257 / 256, 0xFFFFU);
}

template <class T>
Array converted_to_srgb(const Array& stored, ColorModel model, bool has_alpha,
                        std::string_view profile, Context& context) {
  // A table in place of the formulas for L*a*b* would be far out near the edge of sRGB.
  const Transform transform = model == ColorModel::cmyk
                                  ? press(profile, TYPE_CMYK_16, TYPE_RGB_16)
                                  : transform_to_srgb(cmsCreateLab4Profile(nullptr), TYPE_Lab_16,
                                                      TYPE_RGB_16, cmsFLAGS_NOOPTIMIZE);
  const Index colors = colors_of(model);
  const Index samples = stored.shape()[2];
  const Index width = stored.shape()[1];
  const int channels = has_alpha ? 4 : 3;
  Array out = context.allocate(stored.dtype(), {stored.shape()[0], width, channels});
  context.for_rows(Grid::picture(width, stored.shape()[0]), [&](Index y) {
    const T* from = reinterpret_cast<const T*>(stored.bytes()) + y * width * samples;
    std::vector<std::uint16_t> wide(width * colors);
    std::vector<std::uint16_t> rgb(width * 3);
    for (Index x = 0; x < width; ++x) {
      for (Index c = 0; c < colors; ++c)
        wide[x * colors + c] = widened(from[x * samples + c], model, c);
    }
    if (transform) cmsDoTransform(transform.get(), wide.data(), rgb.data(), width);
    T* to = out.data<T>() + y * width * channels;
    for (Index x = 0; x < width; ++x) {
      const std::uint16_t* inks = &wide[x * colors];
      for (int c = 0; c < 3; ++c) {
        const unsigned light = transform
                                   ? rgb[3 * x + c]
                                   : ((0xFFFFU - inks[c]) * (0xFFFFU - inks[3]) + 0x7FFF) / 0xFFFF;
        *to++ = sizeof(T) == 1 ? (light + 128) / 257 : light;
      }
      if (has_alpha) *to++ = from[(x + 1) * samples - 1];
    }
  });
  return out;
}

}  // namespace

Inks::Inks(std::string_view profile) : transform_(press(profile, TYPE_CMYK_8_REV, TYPE_RGB_8)) {}

void Inks::to_rgb(const std::uint8_t* inks, Index width, std::uint8_t* rgb) const {
  if (transform_) return cmsDoTransform(transform_.get(), inks, rgb, width);
  for (Index x = 0; x < width; ++x, inks += 4) {
    for (int c = 0; c < 3; ++c) *rgb++ = (inks[c] * inks[3] + 127) / 255;
  }
}

Array as_srgb(const Array& stored, ColorModel model, bool has_alpha, std::string_view profile,
              Context& context) {
  return stored.dtype() == KERF_UINT8
             ? converted_to_srgb<std::uint8_t>(stored, model, has_alpha, profile, context)
             : converted_to_srgb<std::uint16_t>(stored, model, has_alpha, profile, context);
}

const std::string& linear_profile() {
  static const std::string bytes = [] {
    const cmsCIExyY d65{0.3127, 0.3290, 1};
    const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
    const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> line(cmsBuildGamma(nullptr, 1),
                                                                          cmsFreeToneCurve);
    const std::array curves{line.get(), line.get(), line.get()};
    const Profile profile(cmsCreateRGBProfile(&d65, &primaries, curves.data()), cmsCloseProfile);
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile.get(), nullptr, &size);
    std::string saved(size, '\0');
    cmsSaveProfileToMem(profile.get(), saved.data(), &size);
    return saved.replace(24, 12, 12, '\0');  // The date.
  }();
  return bytes;
}

}  // namespace kerf::io
