#include "nodes/maxflow/grid_cut.h"

#include "nodes/maxflow/chain.h"
#include "nodes/maxflow/push_relabel.h"
#include "nodes/maxflow/quantize.h"
#include "nodes/maxflow/transposition.h"

namespace kerf::maxflow {
namespace {

using Narrow = Network<std::int32_t>;
using Wide = Network<std::int64_t>;

// A term is faint below this many units of a narrow network.
constexpr double faint_units = 1024;

bool same_value(const Pairwise& a, const Pairwise& b) {
  return a.data().value().raw() == b.data().value().raw() && a.offsets() == b.offsets() &&
         a.grid().same_shape(b.grid());
}

WeightSurvey survey_capacities(const Capacities& capacities, Context& context) {
  const WeightSurvey one = survey_weights(capacities.along, context);
  const WeightSurvey other = same_value(capacities.along, capacities.against)
                                 ? one
                                 : survey_weights(capacities.against, context);
  return {capacities.factor * (one.bound + other.bound) / 2,
          capacities.factor * std::min(one.least, other.least), one.uniform && other.uniform};
}

Capacities transposed(const Capacities& capacities, const Transposition& turn, Context& context) {
  const Pairwise along = turn.of(capacities.along, context);
  const bool same = same_value(capacities.along, capacities.against);
  return {along, same ? along : turn.of(capacities.against, context), capacities.factor};
}

bool needs_64_bits(const WeightSurvey& weights, const CostSurvey& costs) {
  if (costs.window.size() >= Narrow::cut_off / 4) return true;  // For the heights.
  if (weights.bound == 0) return false;  // Only the signs of the supplies count.
  // Beyond 2^24, a float does not hold every difference of two whole costs.
  if (weights.bound >= 0x1p24 || weights.bound < 0x1p-90) return true;
  // Any photograph has a few faint costs, and faint weights that its costs drown.
  if (costs.faint * 64 > costs.free - costs.indifferent) return true;
  const bool faint_weights = weights.least * scale_for<std::int32_t>(weights.bound) < faint_units;
  return faint_weights && costs.indifferent * 64 > costs.free;
}

void require_cuttable(const Unary& unary, const Pairwise& pairwise) {
  if (unary.labels() != 2) {
    throw Error("a minimum cut chooses between 2 labels, but 'unary' has costs for ",
                unary.labels(), ".");
  }
  if (!pairwise.is_grid_potts()) {
    throw Error("'pairwise' has ", pairwise.is_list() ? "a list of edges" : "label costs",
                ", but this cut takes Potts weights on a grid. Use inference.solve.");
  }
  require_same_shape(pairwise.grid(), "pairwise", unary.grid(), "unary");
}

// `kept`, if given, holds any earlier network of these capacities, and gets the new one.
Mask cut_surveyed(const Unary& unary, const Capacities& capacities, const WeightSurvey& weights,
                  std::optional<AnyNetwork>* kept, Context& context) {
  // Taken out, so that an error or a cancellation leaves no half-updated network behind.
  std::optional<AnyNetwork> network;
  if (kept != nullptr) network.swap(*kept);
  const Grid& grid = unary.grid();
  const double narrow_scale = scale_for<std::int32_t>(weights.bound);
  const CostSurvey costs =
      survey_costs(unary, static_cast<float>(faint_units / narrow_scale), context);
  if (is_chain(grid)) return solve_chain(unary, capacities, context);
  const bool wide = needs_64_bits(weights, costs);

  // The rim is fixed to label 0, and so stands for all that lies beyond it.
  Window window = costs.window.grown(grid);
  const auto turn = Transposition::for_narrow(capacities.along);
  if (turn) window = turn->of(window);
  const bool warm = network && std::holds_alternative<Wide>(*network) == wide &&
                    window_of(*network).contains(window);
  Capacities edges = capacities;
  if (!warm) {
    network.reset();
    if (turn) edges = transposed(capacities, *turn, context);
    const NetworkLayout layout{window, stencil_for(edges.along.offsets()), kept != nullptr,
                               weights.uniform};
    if (wide) {
      network = Wide(layout, scale_for<std::int64_t>(weights.bound), context);
    } else {
      network = Narrow(layout, narrow_scale, context);
    }
  }
  const Unary supplies = turn ? turn->of(unary, context) : unary;
  load_terms(*network, supplies, warm ? nullptr : &edges, context);
  push_relabel(*network, context);
  if (kept != nullptr) *kept = network;
  const Mask mask = mask_of(*network, supplies.grid(), context);
  return turn ? turn->undo(mask, context) : mask;
}

}  // namespace

Mask cut_grid(const Unary& unary, const Capacities& capacities, Context& context) {
  require_cuttable(unary, capacities.along);
  require_cuttable(unary, capacities.against);
  if (capacities.against.offsets() != capacities.along.offsets()) {
    throw Error("the two directions of a pairwise term need the same offsets.");
  }
  if (unary.grid().size() == 0) return {unary.grid(), context};
  return cut_surveyed(unary, capacities, survey_capacities(capacities, context), nullptr, context);
}

Mask GridCut::solve(const Unary& unary, const Pairwise& pairwise, Context& context) {
  require_cuttable(unary, pairwise);
  if (unary.grid().size() == 0) return {unary.grid(), context};
  if (!pairwise_ || !same_value(*pairwise_, pairwise)) {
    network_.reset();
    weights_ = survey_weights(pairwise, context);
    pairwise_ = pairwise;
  }
  return cut_surveyed(unary, {pairwise, pairwise}, weights_, &network_, context);
}

}  // namespace kerf::maxflow
