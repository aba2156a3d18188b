// Regions of neighbours whose modes are close (Comaniciu and Meer 2002).
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::clustering {

// Joins pixels that share a side and lie within `distance` of each other. The regions are numbered
// from 1 in the order of the scan, and 0 is outside the mask.
Labels link_neighbours(const Features& modes, double distance, const Mask* mask, Context& context);

}  // namespace kerf::clustering
