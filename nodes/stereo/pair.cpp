#include "nodes/stereo/pair.h"

#include <cmath>

#include "nodes/energy/faintness.h"
#include "nodes/features/finite.h"
#include "nodes/features/resample.h"

namespace kerf::stereo {

std::array<Features, 2> paired_colors(const Image& left, const Image& right,
                                      std::optional<double> white, Context& context) {
  if (white) {
    if (!(*white > 0)) throw Error("'white' must be above 0.");
    return {left.features({0, *white}, context), right.features({0, *white}, context)};
  }
  std::array levels{left.levels(context), right.levels(context)};
  if (left.data().dtype() == right.data().dtype()) {
    levels.fill(
        {std::min(levels[0].black, levels[1].black), std::max(levels[0].white, levels[1].white)});
  }
  Features colors = left.features(levels[0], context);
  const double contrast = energy::relative_contrast(colors, nullptr);
  if (contrast < 1) {
    for (Levels& scale : levels) scale.white = scale.black + contrast * (scale.white - scale.black);
    colors = left.features(levels[0], context);
  }
  return {colors, right.features(levels[1], context)};
}

void require_pair(const Features& left, const Features& right, int disparities, Context& context) {
  const Grid& grid = left.grid();
  require_same_shape(right.grid(), "right", grid, "left");
  if (grid.rank() != 2) {
    throw Error("'left' is ", grid.size_text(), ", but stereo needs two flat pictures.");
  }
  if (left.channels() != right.channels()) {
    throw Error("'left' has ", left.channels(), " colour channels, but 'right' has ",
                right.channels(), ". Make both grey or both colour.");
  }
  if (disparities > grid.width()) {
    throw Error("'disparities' is ", disparities, ", but the pictures are only ", grid.width(),
                " pixels wide.");
  }
  features::require_finite(left, nullptr, context);
  features::require_finite(right, nullptr, context);
}

Pair shrunk(const Pair& pair, Index max_costs, Context& context) {
  require_pair(pair.left, pair.right, pair.disparities, context);
  const Grid& grid = pair.left.grid();
  const double share =
      static_cast<double>(max_costs) / static_cast<double>(grid.size()) / pair.disparities;
  if (share >= 1) return pair;
  const Grid small = features::scaled_grid(grid, std::cbrt(share));
  const Index steps = ((pair.disparities - 1) * small.width() + grid.width() - 1) / grid.width();
  const Grid other = features::regridded(pair.right.grid(), small.shape());
  return {features::resample(pair.left, small, context),
          features::resample(pair.right, other, context),
          static_cast<int>(std::min(steps + 1, small.width()))};
}

}  // namespace kerf::stereo
