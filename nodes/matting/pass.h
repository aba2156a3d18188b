// One pass of matting over the unknown pixels: sampling gives the data term, and the matting
// Laplacian the rest. Tiles are solved in four turns, each with a margin. A tile takes its finished
// neighbours as given, so there are no seams.
#pragma once

#include "nodes/matting/grays.h"
#include "nodes/matting/laplacian.h"
#include "nodes/matting/pool.h"

namespace kerf::matting {

// Where the first guess at the unknown pixels is: nowhere, in a leaning trimap, or in alpha.
enum class Guess : std::uint8_t { none, leaning, alpha };

struct Pass {
  const Colors& colors;
  const Grays& trimap;
  const Cells& unknown;
  const Pool& object;
  const Pool& background;
  Guess guess;
};

// Changes the unknown pixels of `alpha`, which is 0 or 1 at the others.
void run_pass(const Pass& pass, Planes<float>& alpha, Context& context);

}  // namespace kerf::matting
