// Where a picture of several values divides into a mask and the rest.
#pragma once

#include <kerf/planes.h>

namespace kerf::io {

// The mask is set above the result. That is 0 for labels, which are flat regions with hard edges;
// half of the highest value for a shape in one dim paint; and else half of white. Throws an Error
// that names `path` for faint integers that are neither.
double mask_level(const Field& plane, DType stored, const std::string& path, Context& context);

}  // namespace kerf::io
