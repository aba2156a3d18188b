// The rows that a search has prepared. It spreads from one place, so they are a single range, and
// a search that stays near costs little in a large image.
#pragma once

#include <kerf/value.h>

#include <algorithm>

namespace kerf::select {

class ReadyRows {
 public:
  static constexpr Index band = 32;

  explicit ReadyRows(Index rows) : rows_(rows) {}

  Index begin() const { return begin_; }
  Index end() const { return end_; }

  // Takes in those of the rows [from, to) that exist. Calls `prepare(begin, end)` on what is new,
  // which is whole bands.
  template <class Prepare>
  void cover(Index from, Index to, const Prepare& prepare) {
    from = std::max<Index>(from, 0) / band * band;
    to = std::min((to + band - 1) / band * band, rows_);
    if (begin_ == end_) begin_ = end_ = from;
    if (from < begin_) prepare(from, std::exchange(begin_, from));
    if (to > end_) prepare(std::exchange(end_, to), to);
  }

 private:
  Index rows_;
  Index begin_ = 0;
  Index end_ = 0;
};

}  // namespace kerf::select
