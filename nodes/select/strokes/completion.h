// Guesses at the marks that a user left out. They are for learning from, and not constraints.
#pragma once

#include <kerf/energy.h>
#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::select {

// The seeds of a cut-out, with a guess at a side that has no mark. The object is what lies far from
// the background's marks and the border, behind a high barrier of colour, and within those marks
// if they surround anything. The background is the half of the border that lies behind the highest
// barrier from the object, or less if the rest is like the object. The object always gets a pixel,
// even if all were background.
Seeds complete_marks(const Seeds& seeds, const Features& features, Context& context);

// Marks as background each unmarked pixel of the border where that is the cheaper label.
Seeds mark_border(const Seeds& seeds, const Unary& costs, Context& context);

}  // namespace kerf::select
