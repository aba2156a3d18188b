// Two ways to give `value` to every pixel whose ball holds a pixel that has it: dilation for true,
// and erosion for false. `to` may be `from`.
#pragma once

#include <kerf/labels.h>

namespace kerf::refine {

// The pixels of a ball from -reach to reach along x.
struct BallRow {
  Index y;
  Index z;
  Index reach;
};

// With a bit for each pixel, ORs the rows under the ball from the widest to the narrowest, and
// widens what it has on the way. The time grows with the number of the ball's rows.
// With `and_back` it then spreads the other value, while the mask is still bits.
void spread_by_bits(const Mask& from, bool value, std::vector<BallRow> ball, bool and_back,
                    Mask& to, Context& context);

// For pictures. Each pixel's distance along its row says how far up and down the disc reaches from
// there, and a sweep each way counts that down. The time does not depend on the disc, whose rows
// are in order and at most `tallest_disc`.
inline constexpr Index tallest_disc = 2 * 65534 + 1;
void spread_by_sweeps(const Mask& from, bool value, std::span<const BallRow> disc, Mask& to,
                      Context& context);

}  // namespace kerf::refine
