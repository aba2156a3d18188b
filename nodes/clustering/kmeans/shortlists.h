// Nearest centres without trying all of them, by the triangle inequality (after Elkan 2003). Bounds
// are kept for segments of neighbouring samples, which in a picture are mostly alike:
//
//   gap(segment, j) <= min over its samples x of  |x - c_j| - |x - the centre nearest to x|.
//
// When the centres move, a gap shrinks by at most the two moves. Only the centres whose gaps have
// closed are tried.
#pragma once

#include "nodes/clustering/weighted.h"

namespace kerf::clustering {

class Shortlists {
 public:
  static constexpr Index segment = 32;
  static constexpr Index most_centers = 64;

  // With few channels or few centres, trying all of them is quicker than the bookkeeping.
  static bool may_pay(int channels, Index k) {
    return channels >= 8 && k >= 6 && k <= most_centers;
  }

  Shortlists(const Grid& grid, Index k, Context& context);

  // Call it before each round. `centers` is (k, channels).
  void move_to(std::span<const float> centers);

  struct Round {
    double objective = 0;
    Index tried = 0;  // Pairs of a sample and a centre.
  };

  // As find_nearest in nearest.h. Threads may work on different strips.
  void find_nearest(const Weighted& samples, Strip strip, std::int32_t* labels, Round& round);

 private:
  Index k_;
  Planes<float> gaps_;  // For each segment of each row, a row of k.
  std::vector<float> centers_;
  std::array<float, most_centers> moves_{};
};

}  // namespace kerf::clustering
