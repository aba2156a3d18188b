// Shares sweeps among threads. A band of rows is swept several times while it is in the cache,
// first each even band and then each odd one, so that no two threads are ever within reach of each
// other.
#pragma once

#include <kerf/context.h>

#include <algorithm>
#include <atomic>

#include "nodes/maxflow/window.h"

namespace kerf::maxflow {

class Bands {
 public:
  Bands(const Window& window, Index reach, Context& context)
      : rows_(window.rows()),
        band_rows_(std::max({least_rows, 4 * reach, 4096 / (window.x.size() + 16)})),
        expected_((rows_ + band_rows_ - 1) / band_rows_),
        taken_(expected_.size()),
        context_(context) {}

  // Calls `sweep(rows, forwards)`, which returns its visits, until nothing is left to visit or
  // `budget` is spent. Returns the visits. Neither they nor their effect depend on the threads.
  template <class Sweep>
  Index run(int sweeps_at_once, Index budget, const Sweep& sweep) {
    std::ranges::fill(expected_, worth_threads);
    Index total = 0;
    for (int turn = 0, idle = 0; idle < 2 && (total < budget || turn % 2 == 1); ++turn) {
      const bool forwards = turn / 2 % 2 == 0;
      const Index visits = for_due(turn % 2, [&](Interval rows) {
        Index sum = 0;
        for (int n = 0; n < sweeps_at_once || sum < least_visits; ++n) {
          const Index more = sweep(rows, forwards == (n % 2 == 0));
          if (more == 0) break;
          // In the tall bands of a volume, looking for a trickle takes longer than moving it.
          sum += more + std::max<Index>(rows.size() - least_rows, 0) / 4;
        }
        return sum;
      });
      idle = visits == 0 ? idle + 1 : 0;
      total += visits;
    }
    return total;
  }

 private:
  static constexpr Index least_rows = 32;
  static constexpr Index least_visits = 128;  // A trickle of flow is followed for longer.
  static constexpr Index worth_threads = 400;

  template <class Work>
  Index for_due(Index parity, const Work& work) {
    due_.clear();
    Index expected = 0;
    for (Index band = parity; band < std::ssize(expected_); band += 2) {
      if (expected_[band] > 0) due_.push_back(band);
      expected += expected_[band];
    }
    const Index count = std::ssize(due_);
    const Index workers =
        std::min({Index{context_.threads()}, 1 + expected / worth_threads, count});
    for (const Index band : due_) taken_[band].store(false, std::memory_order_relaxed);
    // Pairs of workers walk towards each other, so a band mostly stays in one core's cache.
    context_.parallel_for(workers, 1, [&](Index worker, Index) {
      const Index start = (worker + worker % 2) * count / workers;
      for (Index n = 0; n < count; ++n) {
        const Index band = due_[(worker % 2 == 0 ? start + n : start + count - 1 - n) % count];
        if (taken_[band] || taken_[band].exchange(true)) continue;
        context_.stop_if_cancelled();
        expected_[band] = work({band * band_rows_, std::min((band + 1) * band_rows_, rows_)});
      }
    });
    Index visits = 0;
    for (const Index band : due_) {
      if (expected_[band] == 0) continue;
      visits += expected_[band];
      if (band > 0) ++expected_[band - 1];
      if (band + 1 < std::ssize(expected_)) ++expected_[band + 1];
    }
    return visits;
  }

  Index rows_;
  Index band_rows_;
  std::vector<Index> expected_;  // A guess at each band's next visits: 0 only where there are none.
  std::vector<std::atomic<bool>> taken_;
  std::vector<Index> due_;
  Context& context_;
};

}  // namespace kerf::maxflow
