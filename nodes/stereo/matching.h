// The cost of each disparity at every pixel of a rectified stereo pair. See scanline.h.
#pragma once

#include <kerf/energy.h>
#include <kerf/image.h>

namespace kerf::stereo {

enum class View : std::uint8_t { left, right };

// Label d of the left pixel x matches it to the right pixel x - d, and that of the right pixel x to
// the left pixel x + d. Costs lie within 0 to 1.
Unary matching_costs(const Features& left, const Features& right, int disparities, View view,
                     Context& context);

}  // namespace kerf::stereo
