// The vector passes of a move on a grid. Each covers the pixels `part` of the planes, which begins
// and ends on a cache line.
#pragma once

#include "nodes/inference/moves/move_grid.h"

namespace kerf::inference {

// `flows` is null, or has a plane for each step of the stencil, with each edge's flow beyond the
// middle of its span.

// Sets the edges and the heights, and adds to the excesses, also one step beyond `part`.
void load_move(const MoveGrid& grid, Move move, const std::int32_t* flows, maxflow::Interval part);

// Whether the present labels cost more here than the flow accounts for. If they do nowhere, they
// are a minimum cut. Under a maximum flow the converse holds too.
bool has_slack(const MoveGrid& grid, Move move, maxflow::Interval part);

// Takes the cut if `accepted`, saves the flow and clears the excesses.
void finish_move(const MoveGrid& grid, Move move, bool accepted, std::int32_t* flows,
                 maxflow::Interval part);

}  // namespace kerf::inference
