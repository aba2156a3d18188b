#include "nodes/select/backdrop/veils.h"

#include <cmath>

#include "nodes/features/blur.h"
#include "nodes/regions/components.h"

namespace kerf::select {
namespace {

float change_at(const StudioPhoto& photo, Index x, Index y, int c) {
  return photo.colors.at(x, y, c) - photo.backdrop.at(x, y, c);
}

// Sums over a neighbourhood of the object's change from the backdrop, and last of the weights.
// These are the squared changes, so that the solid parts decide.
Features solid_changes(const Mask& mask, const StudioPhoto& photo, Context& context) {
  const Grid& grid = mask.grid();
  const int channels = photo.colors.channels();
  Planes<float> sums(grid, channels + 1, context);
  context.for_rows(grid, [&](Index y) {
    for (Index x = 0; x < grid.width(); ++x) {
      float weight = 0;
      for (int c = 0; mask.at(x, y) && c < channels; ++c) {
        weight += change_at(photo, x, y, c) * change_at(photo, x, y, c);
      }
      for (int c = 0; c < channels; ++c) sums.at(x, y, c) = weight * change_at(photo, x, y, c);
      sums.at(x, y, channels) = weight;
    }
  });
  return features::gaussian_blur(sums, 0.04 * std::sqrt(grid.size()), context);
}

// In levels of one channel.
struct Mixing {
  float away;   // From the backdrop.
  float solid;  // The same for the object around it.
  float aside;  // From the line between the two.
};

Mixing mixing_at(const StudioPhoto& photo, const Features& solids, Index x, Index y) {
  const int channels = photo.colors.channels();
  const float scale = 1 / (solids.at(x, y, channels) + 1e-3F);
  float own = 0;
  float solid = 0;
  float both = 0;
  for (int c = 0; c < channels; ++c) {
    const float change = change_at(photo, x, y, c);
    const float full = solids.at(x, y, c) * scale;
    own += change * change;
    solid += full * full;
    both += change * full;
  }
  const auto level = [&](float squares) { return std::sqrt(std::max(squares, 0.0F) / channels); };
  return {level(own), level(solid), level(own - both * both / (solid + 1e-3F))};
}

float saturation_at(const Features& colors, Index x, Index y) {
  float low = colors.at(x, y);
  float high = low;
  for (int c = 1; c < colors.channels(); ++c) {
    low = std::min(low, colors.at(x, y, c));
    high = std::max(high, colors.at(x, y, c));
  }
  return (high - low) / (std::abs(high) + 20);
}

// Sums over its pixels.
struct FaintPatch {
  bool is_veil() const {
    const double impurity = aside / (away + 2 * size);
    if (saturation > 0.35 * size) return impurity < 0.5;
    const bool uneven = squares * size > 1.3 * away * away;
    return impurity < 0.16 && uneven && exposed > 0.08 * size && edginess > 0.5 * size &&
           bare > 0.03 * size;
  }

  double size = 0;
  double away = 0;
  double squares = 0;  // Of `away`.
  double aside = 0;
  double saturation = 0;  // Of the backdrop.
  double edginess = 0;
  double exposed = 0;  // Pixels beside the background.
  double bare = 0;     // Pixels of the backdrop's colour.
};

}  // namespace

Mask without_veils(const Mask& mask, const StudioPhoto& photo, const Unary* costs,
                   Context& context) {
  const Grid& grid = mask.grid();
  const Features solids = solid_changes(mask, photo, context);
  Mask faint(grid, context);
  context.for_rows(grid, [&](Index y) {
    for (Index x = 0; x < grid.width(); ++x) {
      faint.at(x, y) = false;
      if (!mask.at(x, y) || (costs != nullptr && std::isinf(costs->at(x, y, 0)))) continue;
      const Mixing mixing = mixing_at(photo, solids, x, y);
      faint.at(x, y) = mixing.solid > 25 && mixing.away < 0.45F * mixing.solid;
    }
  });
  const regions::Regions parts =
      regions::connected_parts(faint, {}, regions::Touch::sides, context).paint(context);
  std::vector<FaintPatch> patches(parts.count + 1);
  for (Index y = 0; y < grid.height(); ++y) {
    for (Index x = 0; x < grid.width(); ++x) {
      if (!faint.at(x, y)) continue;
      const Mixing mixing = mixing_at(photo, solids, x, y);
      FaintPatch& patch = patches[parts.labels.at(x, y)];
      patch.size += 1;
      patch.away += mixing.away;
      patch.squares += mixing.away * mixing.away;
      patch.aside += mixing.aside;
      patch.saturation += saturation_at(photo.backdrop, x, y);
      patch.edginess += photo.sharpness.at(x, y);
      patch.exposed += any_around(grid, x, y, 1, [&](Index u, Index v) { return !mask.at(u, v); });
      patch.bare += mixing.away < 3 + photo.noise;
    }
  }
  Mask solid(grid, context);
  context.for_rows(grid, [&](Index y) {
    for (Index x = 0; x < grid.width(); ++x) {
      solid.at(x, y) =
          mask.at(x, y) && !(faint.at(x, y) && patches[parts.labels.at(x, y)].is_veil());
    }
  });
  return solid;
}

}  // namespace kerf::select
