// The formulas of the colour spaces in color.h, from channels in which white is 255.

// NOLINTNEXTLINE(readability-redundant-preprocessor): Highway includes this once per target.
#if defined(KERF_FEATURES_COLOR_SPACES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_FEATURES_COLOR_SPACES_INL_H
#undef KERF_FEATURES_COLOR_SPACES_INL_H
#else
#define KERF_FEATURES_COLOR_SPACES_INL_H
#endif

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::features::HWY_NAMESPACE {

using Triple = std::array<Floats, 3>;

HWY_INLINE Floats power(Floats base, float exponent) {
  return exp2_of(hn::Mul(log2_of(base), splat(exponent)));
}

HWY_INLINE Floats linear_light(Floats encoded) {
  const Floats curved = power(polynomial(encoded, 0.055F / 1.055F, 1 / (255 * 1.055F)), 2.4F);
  return hn::IfThenElse(hn::Gt(encoded, splat(0.04045F * 255)), curved,
                        hn::Mul(encoded, splat(1 / (255 * 12.92F))));
}

// CIE's f(t): a cube root with a linear toe.
HWY_INLINE Floats compress(Floats t) {
  return hn::IfThenElse(hn::Gt(t, splat(216.0F / 24389)), power(t, 1.0F / 3),
                        polynomial(t, 4.0F / 29, 841.0F / 108));
}

HWY_INLINE Floats lightness(Floats fy) { return polynomial(fy, -16.0F, 116.0F); }

HWY_INLINE Floats mix(const Triple& parts, float a, float b, float c) {
  return hn::MulAdd(parts[0], splat(a),
                    hn::MulAdd(parts[1], splat(b), hn::Mul(parts[2], splat(c))));
}

// X, Y and Z, each over that of white. From here to L*u*v*, the channels are linear light.
HWY_INLINE Triple relative_xyz(const Triple& linear) {
  const auto row = [&](float r, float g, float b) HWY_ATTR {
    const float white = r + g + b;
    return mix(linear, r / white, g / white, b / white);
  };
  return {row(0.4124564F, 0.3575761F, 0.1804375F), row(0.2126729F, 0.7151522F, 0.0721750F),
          row(0.0193339F, 0.1191920F, 0.9503041F)};
}

HWY_INLINE Triple to_lab(const Triple& linear) {
  const Triple xyz = relative_xyz(linear);
  const Floats fy = compress(xyz[1]);
  return {lightness(fy), hn::Mul(splat(500), hn::Sub(compress(xyz[0]), fy)),
          hn::Mul(splat(200), hn::Sub(fy, compress(xyz[2])))};
}

HWY_INLINE Triple to_luv(const Triple& linear) {
  constexpr float white_x = 0.95047F;
  constexpr float white_z = 1.08883F;
  constexpr float white_sum = white_x + 15 + 3 * white_z;
  const Triple xyz = relative_xyz(linear);
  const Floats l = lightness(compress(xyz[1]));
  // Black has no chromaticity, and its L* of 0 makes any value do.
  const Floats sum = hn::Max(mix(xyz, white_x, 15, 3 * white_z), splat(1e-9F));
  const Floats share = hn::Div(splat(white_sum), sum);
  const auto chroma = [&](Floats part, float of_white) HWY_ATTR {
    return hn::Mul(hn::Mul(l, splat(13 * of_white / white_sum)), hn::MulSub(part, share, splat(1)));
  };
  return {l, chroma(xyz[0], 4 * white_x), chroma(xyz[1], 9)};
}

HWY_INLINE Floats brightest(const Triple& rgb) { return hn::Max(rgb[0], hn::Max(rgb[1], rgb[2])); }

HWY_INLINE Triple to_hsv(const Triple& rgb) {
  const Floats value = brightest(rgb);
  const Floats chroma = hn::Sub(value, hn::Min(rgb[0], hn::Min(rgb[1], rgb[2])));
  const Floats step = hn::Div(splat(255.0F / 6), hn::Max(chroma, splat(1e-9F)));
  const auto hue_near = [&](int c) HWY_ATTR {
    return hn::MulAdd(hn::Sub(rgb[(c + 1) % 3], rgb[(c + 2) % 3]), step, splat(85.0F * c));
  };
  const Floats hue =
      hn::IfThenElse(hn::Eq(value, rgb[0]), hue_near(0),
                     hn::IfThenElse(hn::Eq(value, rgb[1]), hue_near(1), hue_near(2)));
  return {hn::Add(hue, hn::IfThenElseZero(hn::Lt(hue, splat(0)), splat(255))),
          hn::IfThenElseZero(hn::Gt(value, splat(0)), hn::Div(hn::Mul(chroma, splat(255)), value)),
          value};
}

HWY_INLINE Triple to_hexcone(const Triple& rgb) {
  return {mix(rgb, 1, -0.5F, -0.5F), hn::Mul(hn::Sub(rgb[1], rgb[2]), splat(0.8660254F)),
          brightest(rgb)};
}

}  // namespace kerf::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
