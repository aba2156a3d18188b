#include "nodes/stereo/pair.h"

#include "nodes/energy/faintness.h"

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

}  // namespace kerf::stereo
