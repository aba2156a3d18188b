// The order of slices, by the numbers in the names of their files.
#pragma once

#include "runner/files/formats.h"

namespace kerf {

// As a person would: 2 before 10, 0.25 before 0.5, and -2 before -1.
void sort_slices(std::vector<Path>& files);

// Throws an Error if the names count along several axes, as z0_c0, z0_c1, z1_c0 and z1_c1 do.
void require_one_axis(const std::vector<Path>& files);

}  // namespace kerf
