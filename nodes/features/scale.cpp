#include "nodes/features/scale.h"

#include <kerf/strips.h>

#include <algorithm>
#include <cmath>

#include "nodes/features/depth.h"
#include "nodes/features/extremes.h"

namespace kerf::features {
namespace {

constexpr Index samples_per_stray = 10000;

Extremes finite_extremes(const StripBuffer<double>& stored, const bool* set, Index size) {
  if (set == nullptr) {
    const Extremes all = extremes_of(std::span(stored.data(), size));
    if (std::isfinite(all.low) && std::isfinite(all.high)) return all;
  }
  Extremes found;
  for (Index i = 0; i < size; ++i) {
    if ((set == nullptr || set[i]) && std::isfinite(stored[i])) found += {stored[i], stored[i]};
  }
  return found;
}

Extremes widened(Extremes range) {
  const double span = range.high - range.low;
  return {range.low - span, range.high + span};
}

// The extremes that two neighbours both reach.
Extremes paired_extremes(const StripBuffer<double>& stored, const bool* set, Index size) {
  Extremes found;
  for (Index i = 1; i < size; ++i) {
    const double low = std::max(stored[i - 1], stored[i]);
    const double high = std::min(stored[i - 1], stored[i]);
    const bool widens = low < found.low || high > found.high;
    if (widens && std::isfinite(stored[i - 1] - stored[i]) &&
        (set == nullptr || (set[i - 1] && set[i]))) {
      found += {low, high};
    }
  }
  return found;
}

struct Survey {
  void operator+=(const Survey& other) {
    all += other.all;
    paired += other.paired;
    beyond += other.beyond;
  }

  Extremes all;     // Of the finite samples within a fence.
  Extremes paired;  // Only without a fence.
  Index beyond = 0;
};

Survey survey(const Image& image, int channel, const Mask* mask, std::optional<Extremes> fence,
              Context& context) {
  if (mask != nullptr) require_same_shape(mask->grid(), "mask", image.grid(), "image");
  return sum_strips(image.grid(), context, [&](Strip strip) {
    StripBuffer<double> stored;
    image.read_part(strip.row, strip.x, strip.size, channel, stored.data());
    const bool* set = mask != nullptr ? strip.of(*mask) : nullptr;
    Survey found;
    for (Index i = 0; fence && i < strip.size; ++i) {
      if (!(stored[i] < fence->low || stored[i] > fence->high)) continue;
      found.beyond += (set == nullptr || set[i]) && std::isfinite(stored[i]);
      stored[i] = std::nan("");
    }
    found.all = finite_extremes(stored, set, strip.size);
    if (!fence) found.paired = paired_extremes(stored, set, strip.size);
    return found;
  });
}

template <class T>
Array ends_as(Extremes extremes) {
  return Array::of(std::vector{cast_element<T>(extremes.low), cast_element<T>(extremes.high)});
}

// The rule looks only at the kind of number and at the extremes.
Levels levels_between(Extremes extremes, DType dtype, Context& context) {
  if (extremes.low > extremes.high) extremes = {0, 0};
  const bool is_unsigned = dtype == KERF_UINT16 || dtype == KERF_UINT32 || dtype == KERF_UINT64;
  const Array ends = is_floating(dtype) ? ends_as<double>(extremes)
                     : is_unsigned      ? ends_as<std::uint64_t>(extremes)
                                        : ends_as<std::int64_t>(extremes);
  return Image(Field(Grid::table(2), ends)).levels(context);
}

Scale with_own_blacks(Levels levels, std::span<const Extremes> channels) {
  std::vector<double> blacks;
  double widest = 0;
  bool needed = false;
  for (const auto [low, high] : channels) {
    if (low > high) return {levels};
    blacks.push_back(low);
    widest = std::max(widest, high - low);
    needed = needed || (low < high && high - low < 1e-3 * (low - levels.black));
  }
  return needed ? Scale{{0, widest}, blacks} : Scale{levels};
}

bool is_light(const Image& image) {
  return image.colors() == 3 && is_floating(image.data().dtype()) &&
         image.grid().file().find("linear");
}

// In a table, or a picture that is tiny or flat, a lone sample is data.
bool may_have_strays(const Grid& grid, const Survey& found) {
  constexpr Index least_pixels = 1000;
  const Extremes fence = widened(found.paired);
  return grid.rank() > 1 && grid.size() >= least_pixels && found.paired.low < found.paired.high &&
         (found.all.low < fence.low || found.all.high > fence.high);
}

Levels bounds_around(Levels levels) {
  const Extremes bounds = widened({levels.black, levels.white});
  return {bounds.low, bounds.high};
}

}  // namespace

Scale common_scale(std::span<const Image> images, const Mask* mask, bool own_blacks,
                   Context& context) {
  const Image& first = images.front();
  const DType dtype = first.data().dtype();
  if (first.stated_levels() || dtype == KERF_UINT8 || dtype == KERF_BOOL)
    return {first.levels(context)};
  Index samples = 0;
  for (const Image& image : images) {
    if (image.data().dtype() == dtype) samples += image.grid().size() * first.colors();
  }
  std::vector<Extremes> channels;
  const auto look = [&](std::optional<Extremes> fence) {
    Survey whole;
    channels.assign(first.colors(), {});
    for (int c = 0; c < first.colors(); ++c) {
      for (const Image& image : images) {
        if (image.data().dtype() != dtype) continue;
        const Survey part = survey(image, c, mask, fence, context);
        channels[c] += part.all;
        whole += part;
      }
    }
    return whole;
  };
  Survey found = look({});
  if (is_light(first) && found.all.high > 1) {
    if (look(Extremes{-HUGE_VAL, 1}).beyond < samples / 2) {
      return {{0, 1}, {}, bounds_around({0, 1})};
    }
    found = look({});
  }
  if (may_have_strays(first.grid(), found)) {
    found = look(widened(found.paired));
    if (found.beyond > first.colors() + samples / samples_per_stray) found = look({});
  }
  Levels levels = levels_between(found.all, dtype, context);
  const double shifted_white = (levels.white + 1) / 256 * 255;
  if (std::ranges::all_of(
          images, [&](const Image& image) { return is_widened(image, shifted_white, context); })) {
    levels.white = shifted_white;
  }
  const bool own_range = levels.black == found.all.low && levels.white == found.all.high;
  const Scale scale = own_blacks && own_range ? with_own_blacks(levels, channels) : Scale{levels};
  return found.beyond > 0 ? Scale{scale.levels, scale.blacks, bounds_around(levels)} : scale;
}

}  // namespace kerf::features
