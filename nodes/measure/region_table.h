// Where each label lies, how much it covers and how bright it is.
#pragma once

#include <kerf/image.h>
#include <kerf/table.h>

#include "nodes/regions/runs.h"

namespace kerf::measure {

// A row for each label that occurs, in rising order. In pixels: label, area, the centroid x, y (and
// z), and the box left, top (front), width, height (depth). In the units of the spacing: size, and
// the diameter of a disc or ball of that size. If there is an image, whose spacing then counts:
// mean, min and max as stored, with _0, _1, ... after them if it has several channels.
Table region_table(const Field& labels, const regions::Background& background, const Image* image,
                   Context& context);

}  // namespace kerf::measure
