#include "nodes/select/backdrop/holes.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "nodes/regions/components.h"

namespace kerf::select {
namespace {

constexpr float smooth_below = 0.3F;  // A sharpness.

// The sums over some pixels. A shade is the share of the backdrop's light that is missing.
class ShadeSums {
 public:
  void add(const StudioPhoto& photo, Index x, Index y) {
    float all = 1;
    float missing = 0;
    for (int c = 0; c < 3; ++c) {
      const int channel = std::min(c, photo.colors.channels() - 1);
      const float behind = photo.backdrop.at(x, y, channel);
      const float change = behind - photo.colors.at(x, y, channel);
      light_[c] += behind;
      lost_[c] += change;
      all += behind;
      missing += change;
    }
    shades_.push_back(missing / std::max(all, 1.0F));
  }

  Index size() const { return std::ssize(shades_); }
  double brightness() const { return (light_[0] + light_[1] + light_[2]) / (3.0 * size()); }
  double saturation() const {
    return (std::ranges::max(light_) - std::ranges::min(light_)) / (3 * brightness() * size() + 1);
  }
  double shade_at(double quantile) {
    const auto chosen = shades_.begin() + static_cast<Index>(quantile * (size() - 1));
    std::nth_element(shades_.begin(), chosen, shades_.end());
    return *chosen;
  }
  // The mean loss in levels, and how far its colour is from that of the other pixels' loss.
  double loss() const { return (lost_[0] + lost_[1] + lost_[2]) / (3.0 * size()); }
  double tint_from(const ShadeSums& other) const {
    std::array<double, 3> expected = light_;
    if (other.size() > 0 && other.loss() > 4) {
      for (int c = 0; c < 3; ++c) expected[c] *= other.lost_[c] / (other.light_[c] + 1);
    }
    const double gain = 3 * loss() / (expected[0] + expected[1] + expected[2] + 1e-9);
    double most = 0;
    for (int c = 0; c < 3; ++c) {
      most = std::max(most, std::abs(lost_[c] / size() - gain * expected[c]));
    }
    return most;
  }

 private:
  std::array<double, 3> light_{};
  std::array<double, 3> lost_{};
  std::vector<float> shades_;
};

struct SmoothPatch {
  ShadeSums sums;
  Index rim = 0;      // Its pixels that have something else a few pixels away,
  Index exposed = 0;  // and those for which that is the background.
  double edginess = 0;
  bool marked = false;
};

// `doubt` is how far the backdrop may be off behind the object, in levels.
bool is_hole(SmoothPatch& patch, const ShadeSums& outside, double deepest, double doubt,
             double noise) {
  ShadeSums& sums = patch.sums;
  if (sums.size() < 12 || patch.marked || patch.exposed > 0.25 * patch.rim) return false;
  // The patches of a textured part are riddled with small edges.
  if (patch.rim > 25 * std::sqrt(sums.size())) return false;
  const double level = 1 / (sums.brightness() + 1);
  const double lightest = sums.shade_at(0.05) + noise * level;
  const double darkest = sums.shade_at(0.95) - noise * level;
  const bool like_shadow =
      sums.tint_from(outside) <
          1.5 + (0.015 + 0.1 * sums.saturation()) * std::abs(sums.loss()) + 0.3 * doubt &&
      sums.shade_at(0.5) > -(1 + doubt) * level && darkest < 1.4 * deepest + (2 + doubt) * level &&
      patch.edginess < 0.08 * sums.size();
  const bool unlike_paint = darkest - lightest > std::max(0.15 * deepest, 3 * level) ||
                            lightest < (1.5 + doubt) * level || sums.saturation() > 0.05;
  return like_shadow && unlike_paint;
}

double range_of(const Features& backdrop) {
  constexpr Index stride = 8;
  float low = backdrop.at(0, 0);
  float high = low;
  for (Index y = 0; y < backdrop.grid().height(); y += stride) {
    for (Index x = 0; x < backdrop.grid().width(); x += stride) {
      low = std::min(low, backdrop.at(x, y));
      high = std::max(high, backdrop.at(x, y));
    }
  }
  return high - low;
}

// Adds every other pixel to its patch, and returns those of the background near the object.
ShadeSums survey_patches(const Mask& mask, const StudioPhoto& photo, const Labels& parts,
                         const Unary* costs, std::vector<SmoothPatch>& patches) {
  constexpr Index reach = 5;  // Across an edge.
  const Grid& grid = mask.grid();
  const auto is_object = [&](Index x, Index y) { return mask.at(x, y); };
  ShadeSums outside;
  for (Index y = 0; y < grid.height(); ++y) {
    for (Index x = y % 2; x < grid.width(); x += 2) {
      const float sharpness = photo.sharpness.at(x, y);
      if (const std::int32_t part = parts.at(x, y); part != 0) {
        SmoothPatch& patch = patches[part];
        patch.sums.add(photo, x, y);
        patch.edginess += sharpness;
        patch.rim +=
            any_around(grid, x, y, reach, [&](Index u, Index v) { return parts.at(u, v) != part; });
        patch.exposed += any_around(grid, x, y, reach, std::not_fn(is_object));
        patch.marked |= costs != nullptr && std::isinf(costs->at(x, y, 0));
      } else if (!mask.at(x, y) && sharpness < smooth_below &&
                 any_around(grid, x, y, reach, is_object) &&
                 !any_around(grid, x, y, 2, is_object)) {
        outside.add(photo, x, y);
      }
    }
  }
  return outside;
}

}  // namespace

Mask open_shadowed_holes(const Mask& mask, const StudioPhoto& photo, const Unary* costs,
                         Context& context) {
  const Grid& grid = mask.grid();
  Mask smooth(grid, context);
  context.for_rows(grid, [&](Index y) {
    const float* sharpness = photo.sharpness.row(y);
    std::transform(sharpness, sharpness + grid.width(), mask.row(y), smooth.row(y),
                   [](float sharp, bool set) { return set && sharp < smooth_below; });
  });
  const regions::Regions parts =
      regions::connected_parts(smooth, {}, regions::Touch::sides, context).paint(context);
  std::vector<SmoothPatch> patches(parts.count + 1);
  ShadeSums outside = survey_patches(mask, photo, parts.labels, costs, patches);
  if (outside.size() == 0) return mask;

  const double deepest = outside.shade_at(0.97);
  const double doubt = 0.08 * range_of(photo.backdrop);
  std::vector<bool> holes(patches.size());
  for (std::size_t i = 0; i < patches.size(); ++i) {
    holes[i] = is_hole(patches[i], outside, deepest, doubt, photo.noise);
  }
  if (std::count(holes.begin(), holes.end(), true) == 0) return mask;

  // A patch ends a pixel short of the middle of its edge.
  const auto in_hole = [&](Index x, Index y) -> bool { return holes[parts.labels.at(x, y)]; };
  Mask opened(grid, context);
  context.for_rows(grid, [&](Index y) {
    for (Index x = 0; x < grid.width(); ++x) {
      opened.at(x, y) = mask.at(x, y) && !in_hole(x, y) && !any_around(grid, x, y, 1, in_hole);
    }
  });
  return opened;
}

Mask with_uncast_shadows(const Mask& mask, const StudioPhoto& photo, Context& context) {
  const Grid& grid = mask.grid();
  const int channel = photo.colors.channels() / 2;  // Green stands for the brightness.
  const auto shade = [&](Index x, Index y) {
    const float light = photo.backdrop.at(x, y, channel);
    return (light - photo.colors.at(x, y, channel)) / std::max(light, 64.0F);
  };
  Index object = 0;
  Index shadow = 0;
  double shades = 0;
  for (Index y = 0; y < grid.height(); y += 2) {
    for (Index x = 0; x < grid.width(); x += 2) {
      object += mask.at(x, y) ? 1 : 0;
      if (mask.at(x, y) || shade(x, y) < 0.2F) continue;
      ++shadow;
      shades += shade(x, y);
    }
  }
  if (object == 0 || shadow < 10 * object) return mask;
  Mask grown(grid, context);
  context.for_rows(grid, [&](Index y) {
    for (Index x = 0; x < grid.width(); ++x) {
      grown.at(x, y) = mask.at(x, y) || shade(x, y) > 0.8 * shades / shadow;
    }
  });
  return grown;
}

}  // namespace kerf::select
