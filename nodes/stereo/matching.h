// The cost of matching the pixels of a rectified stereo pair. It adds three differences, each cut
// off so that no single one decides: of the colours, of the gradients along x, and of the census
// transforms (Zabih and Woodfill 1994; combined as by Mei et al. 2011). The last two hardly depend
// on exposure.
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
