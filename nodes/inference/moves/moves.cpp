#include "nodes/inference/moves/moves.h"

#include <kerf/room.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "nodes/inference/moves/graph_mover.h"
#include "nodes/inference/moves/grid_mover.h"
#include "nodes/maxflow/chain.h"

namespace kerf::inference {
namespace {

// With more labels, a swap concerns so few pixels that listing them beats a sweep of the grid.
constexpr int most_labels_for_grid_swaps = 32;

bool suits_grid(const Energy& energy, bool swaps) {
  if (swaps && energy.labels() > most_labels_for_grid_swaps) return false;
  // The grid takes its unit of flow from the edges.
  if (!energy.has_edges() || energy.costs().greatest() == energy.costs().least()) return false;
  return energy.fits_planes() && !maxflow::is_chain(energy.grid());
}

// Runs cycles of moves, and skips those whose outcome cannot have changed since the last cycle.
class MoveCycle {
 public:
  MoveCycle(std::span<const Move> moves, int labels)
      : moves_(moves), touched_(labels), touched_at_(labels) {}

  // Returns whether the labels changed.
  bool run(Mover& mover, Context& context) {
    const Index began = now_;
    for (const Move move : moves_) {
      context.stop_if_cancelled();
      const Index last_tried = ++now_ - std::ssize(moves_);
      const Index latest =
          move.is_swap() ? std::max(touched_at_[move.from], touched_at_[move.to]) : changed_at_;
      if (latest < last_tried || !mover.improve(move, touched_, context)) continue;
      changed_at_ = now_;
      for (std::size_t label = 0; label < touched_.size(); ++label) {
        if (std::exchange(touched_[label], 0) != 0) touched_at_[label] = now_;
      }
    }
    return changed_at_ > began;
  }

 private:
  std::span<const Move> moves_;
  std::vector<std::uint8_t> touched_;
  std::vector<Index> touched_at_;  // Time counts moves from 1.
  Index changed_at_ = 0;
  Index now_ = 0;
};

Solution descend(const Energy& energy, std::span<const Move> moves, const Labels& start,
                 const SolverOptions& options, Context& context) {
  Solution best{start, energy.evaluate(start, context)};
  const bool on_grid = suits_grid(energy, moves[0].is_swap());
  const bool repeats = options.iterations != 1;
  const std::unique_ptr<Mover> mover = on_grid ? grid_mover(energy, best.labels, repeats, context)
                                               : graph_mover(energy, best.labels, context);
  MoveCycle cycle(moves, energy.labels());
  for (bool gains = true; gains && std::ssize(best.history) != options.iterations;) {
    gains = cycle.run(*mover, context);
    if (gains) {
      const Labels labels = mover->labels(context);
      const double reached = energy.evaluate(labels, context);
      // A mover may take rounding for a gain. At infinity, it has broken fewer hard constraints.
      gains = std::isinf(best.energy) ||
              best.energy - reached > options.tolerance * std::abs(best.energy);
      if (reached <= best.energy) {
        best.labels = labels;
        best.energy = reached;
      }
    }
    best.history.push_back(best.energy);
  }
  return best;
}

// A label that many pixels prefer clears the most noise, which leaves later moves less to do.
std::vector<int> commonest_first(const Labels& labels, int count) {
  std::vector<Index> pixels(count);
  for (Index row = 0; row < labels.grid().rows(); ++row) {
    for (const int label : std::span(labels.row(row), labels.grid().width())) ++pixels[label];
  }
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int label) { return pixels[label]; });
  return order;
}

// 0, 8, 4, 12, 2, ... If labels are ordered, swaps between close ones would otherwise break a wrong
// region into patches that are each too small to leave it.
std::vector<int> coarsest_first(int count) {
  std::vector<int> order{0};
  for (auto step = static_cast<int>(std::bit_floor(count - 1U)); step > 0; step /= 2) {
    for (int label = step; label < count; label += 2 * step) order.push_back(label);
  }
  return order;
}

// Label 0 wherever it is allowed.
Labels flat_labels(const Energy& energy, Context& context) {
  Labels zeros(energy.grid(), context);
  context.for_rows(zeros.grid(), [&](Index row) { std::fill_n(zeros.row(row), zeros.pitch(), 0); });
  return starting_labels(energy, {.start = zeros}, context);
}

}  // namespace

Solution expansion(const Energy& energy, const SolverOptions& options, Context& context) {
  const Labels cheapest = starting_labels(energy, {}, context);
  std::vector<Move> moves;
  for (const int label : commonest_first(cheapest, energy.labels())) {
    moves.push_back({Move::any, label});
  }
  const Labels start = options.start ? starting_labels(energy, options, context) : cheapest;
  return descend(energy, moves, start, options, context);
}

Solution alpha_beta_swap(const Energy& energy, const SolverOptions& options, Context& context) {
  const Index pairs = Index{energy.labels()} * (energy.labels() - 1) / 2;
  require_room(static_cast<double>(pairs) * sizeof(Move), "swap", energy.grid(), energy.labels());
  const std::vector<int> order = coarsest_first(energy.labels());
  std::vector<Move> moves;
  moves.reserve(pairs);
  for (int to = 1; to < energy.labels(); ++to) {
    for (int from = 0; from < to; ++from) moves.push_back({order[from], order[to]});
  }
  const Labels start = starting_labels(energy, options, context);
  if (!options.start) {
    // The noise in the cheapest labels traps swaps, so they are only the second resort.
    Solution smooth = descend(energy, moves, flat_labels(energy, context), options, context);
    if (smooth.energy < HUGE_VAL && smooth.energy <= energy.evaluate(start, context)) return smooth;
  }
  return descend(energy, moves, start, options, context);
}

}  // namespace kerf::inference
