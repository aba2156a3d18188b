// The left-right check of two disparity maps, and the filling of what fails it.
#pragma once

#include <kerf/energy.h>
#include <kerf/labels.h>

namespace kerf::stereo {

struct Checked {
  Labels disparity;
  Mask occluded;
};

// A left pixel passes if the right pixel that it matches has the same disparity. One that fails is
// most likely hidden behind something nearer, so it takes the lesser disparity of the nearest
// pixels in its row that pass.
Checked cross_check(const Labels& left, const Labels& right, Context& context);

// min(|label - given label|, cap), times `doubt` where `doubtful` (which may be null) is set. Once
// these are averaged, the cheapest label is a weighted median that far outliers do not pull at.
Unary distance_costs(const Labels& given, int labels, const Mask* doubtful, float doubt, float cap,
                     Context& context);

}  // namespace kerf::stereo
