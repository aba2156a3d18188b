#include "nodes/refine/flatten/flatten.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "nodes/features/blur.h"
#include "nodes/features/finite.h"
#include "nodes/features/spacing.h"
#include "nodes/refine/flatten/light.h"
#include "nodes/refine/flatten/opening.h"
#include "nodes/refine/flatten/tones.h"
#include "nodes/regions/distance.h"

namespace kerf::refine {
namespace {

// Deviations of white noise.
struct Noise {
  double typical;
  double worst;  // That of the dark or of the bright pixels, to which texture and shot noise add.
};

// Second differences cancel light, and their median ignores edges.
Noise noise_of(const Planes<float>& image, const Mask* mask, const Thinning& thinning,
               double level) {
  Tones all;
  std::array<Tones, 2> by_class;
  for (Index row = 0; row < thinning.grid().rows(); ++row) {
    const Index y = thinning.source_row(row);
    for (Index i = row % 4;; i += 4) {
      const auto x = 1 + static_cast<Index>(i * thinning.stride(0));
      if (x + 1 >= image.grid().width()) break;
      if (mask && !(mask->at(x - 1, y) && mask->at(x, y) && mask->at(x + 1, y))) continue;
      const float* at = image.row(y) + x;
      all.push_back(std::abs(at[-1] - 2 * at[0] + at[1]) / (0.6745F * std::sqrt(6.0F)));
      const auto [low, high] = std::minmax({at[-1], at[0], at[1]});
      if (low > level || high <= level) by_class[low > level].push_back(all.back());
    }
  }
  const double typical = rough_median(all);
  return {typical, std::max({typical, rough_median(by_class[0]), rough_median(by_class[1])})};
}

// What a Gaussian leaves of white noise.
double noise_gain(const Grid& grid, double sigma) {
  double averaged = 1;
  for (int a = 0; a < 3; ++a) {
    const double along = 2 * sigma / features::relative_spacing(grid)[a] / std::numbers::inv_sqrtpi;
    averaged *= std::clamp<double>(along, 1, grid.extent()[a]);
  }
  return 1 / std::sqrt(averaged);
}

// Smoothing fills the gaps between objects, so it goes only as far as the noise calls for.
double least_smoothing(const Grid& grid, double noise, double range) {
  double sigma = 0.5;
  while (sigma < 2 && noise * noise_gain(grid, sigma) > range / 40) sigma += 0.125;
  return sigma;
}

// The darkest and the brightest pixel of each row, within the mask.
Tones row_extremes(const Planes<float>& image, const Mask* mask, float fallback, Context& context) {
  Tones found(2 * image.grid().rows(), fallback);
  context.for_rows(image.grid(), [&](Index row) {
    float low = fallback;
    float high = fallback;
    for (Index x = 0; x < image.grid().width(); ++x) {
      if (mask != nullptr && !mask->at(x, row)) continue;
      low = std::min(low, image.at(x, row));
      high = std::max(high, image.at(x, row));
    }
    found[2 * row] = low;
    found[2 * row + 1] = high;
  });
  return found;
}

// The objects are what differs most from the rim.
bool are_bright(const Tones& tones, double rim) {
  double skew = 0;
  for (const float tone : tones) skew += (tone - rim) * (tone - rim) * (tone - rim);
  return skew >= 0;
}

struct Radii {
  double largest;
  double typical;  // 0 for objects that are too small for the sample to show their size.
};

// Those of the balls within what passes the level.
Radii radii_of_objects(const Thinning& thinning, const Planes<float>& sample, float sign,
                       double level, Context& context) {
  Mask objects(sample.grid(), context);
  context.for_rows(sample.grid(), [&](Index row) {
    for (Index x = 0; x < sample.grid().width(); ++x) {
      objects.at(x, row) = thinning.inside().at(x, row) && sign * sample.at(x, row) > sign * level;
    }
  });
  const double unit = features::smallest_side(sample.grid());
  Tones depths = thinning.values(regions::distance_to_clear(objects, unit, context));
  std::erase(depths, 0);
  // A tenth of a disc is more than 0.68 radii from its rim.
  return {extremes(depths).second, std::max(rough_quantile(depths, 0.9) - unit, 0.0) / 0.68};
}

// Where objects are too few to make a class, or there are none, Otsu's level divides the noise.
double level_of_objects(const Tones& flat, double noise, double misfit, Context& context) {
  const TwoClasses classes = TwoClasses::of(flat, context);
  const Bulk all(flat);
  // The halves of one Gaussian are 2.3 of their spreads apart. This finds noise that is not white.
  if (classes.gap() < 3.5 * classes.lower.spread) noise = std::max(noise, all.spread);
  // An opening runs along the bottom of the noise, and so leaves the background above 0.
  const double ground = std::min(all.middle, 5 * noise);
  const double clear = ground + 5.5 * noise + misfit;
  return classes.upper.middle > clear ? std::max(classes.level(), ground + 3.5 * noise) : clear;
}

}  // namespace

Flattened flatten(const Planes<float>& image, const FlattenOptions& options, Context& context) {
  if (image.channels() != 1) {
    throw Error("the features have ", image.channels(), " channels, but must have one. Make them ",
                "gray, or pick a channel.");
  }
  const Grid& grid = image.grid();
  const Mask* mask = options.mask;
  if (mask != nullptr) require_same_shape(mask->grid(), "mask", grid, "features");
  if (grid.size() == 0) return {image, 0, 0};
  features::require_finite(image, mask, context);

  const Thinning thinning(grid, mask, context);
  const Tones raw = thinning.values(thinning.take(image, context));
  const auto [low, high] = extremes(raw);
  const double range = high - low;
  const Noise raw_noise = noise_of(image, mask, thinning, TwoClasses::of(raw, context).level());
  const double sigma = options.smooth.value_or(least_smoothing(grid, raw_noise.worst, range));
  const double noise = raw_noise.typical * noise_gain(grid, sigma);
  Planes<float> smooth = features::gaussian_blur(image, sigma, mask, context);

  // Light may go through the whole range in a quarter of the image, but never as steeply as a
  // smoothed edge, which is steeper from sample to sample where pixels are skipped.
  const double slope = std::min(thinning.stride(0) > 1 ? 0.16 : 0.08,
                                4.0 / std::ranges::max(thinning.grid().extent()));
  Planes<float> sample = thinning.take(smooth, context);
  const Light light(thinning, sample, static_cast<float>(slope * range + 3 * noise));
  light.subtract_from_sample(sample, context);
  const double misfit = 0.08 * light.range() + 0.02 * range + 1e-3;

  const Tones values = thinning.values(sample);
  const double rim = rough_median(thinning.on_rim(sample));
  if (!options.radius) light.subtract_from_image(smooth, context);
  const auto guess_bright = [&] {
    // A few small objects may all lie between the samples.
    const auto [darkest, brightest] = extremes(values);
    const bool missed = std::max(rim - darkest, brightest - rim) < 6 * noise + misfit;
    return are_bright(missed && !options.radius ? row_extremes(smooth, mask, rim, context) : values,
                      rim);
  };
  const float sign = (options.bright ? *options.bright : guess_bright()) ? 1 : -1;
  const TwoClasses classes = TwoClasses::of(values, context);
  const double height = std::max(sign * (classes.level() - rim), 3 * noise + misfit);
  const Radii radii = radii_of_objects(thinning, sample, sign, rim + sign * height, context);

  // Texture would break up large objects, which lose nothing else to more smoothing.
  const bool textured = (sign > 0 ? classes.upper : classes.lower).spread > 0.12 * classes.gap();
  const double wider = textured ? std::min(radii.typical / 15, 8.0) : 0;
  if (!options.smooth && wider > 1.25 * sigma) {
    smooth =
        features::gaussian_blur(smooth, std::sqrt(wider * wider - sigma * sigma), mask, context);
  }
  const double radius = options.radius.value_or(
      std::max(1.25 * radii.largest, 4 + features::longest_side(grid) / 50));

  Planes<float> contrast = minus_opening(smooth, sign, radius, mask, context);
  add_signed(smooth, sign, mask, contrast, context);
  const Tones flat = thinning.values(thinning.take(contrast, context));
  return {contrast, level_of_objects(flat, noise, misfit, context), radii.typical};
}

}  // namespace kerf::refine
