// A folder as the slices of a volume, in the order of the numbers in their names.
#pragma once

#include "runner/values/formats.h"

namespace kerf {

// The files of a folder that make one volume, with 2 before 10. Throws an Error if there are none,
// or they are of several formats.
std::vector<Path> slices_in(const Path& folder, const TypeInfo& type);

// Throws an Error if the names count along several axes, as z0_c0, z0_c1, z1_c0 and z1_c1 do, or
// if a dash that they all have may be a minus sign.
void require_one_order(const std::vector<Path>& files);

}  // namespace kerf
