#include "nodes/inference/exact/binary_solvers.h"

#include "nodes/maxflow/energy_cut.h"
#include "nodes/maxflow/qpbo.h"
#include "nodes/maxflow/qpbo_improve.h"

namespace kerf::inference {
namespace {

using maxflow::BinaryEnergy;
using maxflow::Bits;
using maxflow::undecided;

// The part of an energy that roof duality leaves undecided, and labels for it.
class Remainder {
 public:
  Remainder(const BinaryEnergy& whole, const Bits& proven, const Labels& start, Context& context)
      : proven_(proven),
        energy_(whole.given(proven, context)),
        labels_(energy_.variables(), context) {
    const Buffer<std::int32_t> listed = energy::by_node(start, context);
    for (Index p = 0, i = 0; p < proven.size(); ++p) {
      if (proven[p] == undecided) labels_[i++] = static_cast<std::int8_t>(listed[p]);
    }
    if (!std::isinf(energy_.evaluate(labels_))) return;
    labels_ = maxflow::allowed_labels(energy_, context).value_or(labels_);
  }

  bool empty() const { return labels_.size() == 0; }
  void improve(Random& random, Context& context) {
    maxflow::improve_by_qpbo(energy_, labels_, random, context);
  }

  // Of the whole energy.
  Bits labels(Context& context) const { return maxflow::completed(proven_, labels_, context); }

  Mask proven(const Grid& grid, Context& context) const {
    const Bits decided(proven_.size(), context);
    std::ranges::transform(proven_, decided.data(), [](auto bit) { return bit != undecided; });
    return maxflow::on_grid<Mask>(decided, grid, context);
  }

 private:
  Bits proven_;
  BinaryEnergy energy_;
  Bits labels_;
};

}  // namespace

Solution min_cut(const Energy& energy, const SolverOptions& options, Context& context) {
  const maxflow::EnergyCut cut = maxflow::cut_energy(energy, options.clip, context);
  Solution solution = optimal(energy, Labels(cut.mask, context), context);
  if (cut.clipped) solution.bound.reset();
  return solution;
}

Solution qpbo(const Energy& energy, const SolverOptions& options, Context& context) {
  if (const std::optional<Mask> mask = maxflow::cut_on_grid(energy, context)) {
    return optimal(energy, Labels(*mask, context), context);
  }
  const BinaryEnergy binary = maxflow::binary_energy_of(energy, context);
  const maxflow::RoofDual dual = maxflow::qpbo(binary, context);
  Remainder rest(binary, dual.labels, starting_labels(energy, options, context), context);
  // Its labels are allowed if any are.
  if (const Bits bits = rest.labels(context); std::isinf(binary.evaluate(bits))) {
    throw maxflow::contradiction(energy, binary, bits);
  }
  const auto labels = [&] {
    return maxflow::on_grid<Labels>(rest.labels(context), energy.grid(), context);
  };
  Solution solution = optimal(energy, labels(), context);
  if (rest.empty()) return solution;

  // A round is random, so one that gains nothing does not show that the next will not.
  constexpr int patience = 3;
  Random random(options.seed);
  solution.history.clear();
  for (int round = 0, idle = 0; round < options.iterations.value_or(10) && idle < patience;
       ++round) {
    rest.improve(random, context);
    const Labels next = labels();
    const double reached = energy.evaluate(next, context);
    const double gain = solution.energy - reached;
    idle = gain > options.tolerance * std::abs(solution.energy) ? 0 : idle + 1;
    if (gain > 0) {
      solution.labels = next;
      solution.energy = reached;
    }
    solution.history.push_back(solution.energy);
  }
  solution.bound = std::min(dual.bound, solution.energy);
  solution.proven = rest.proven(energy.grid(), context);
  return solution;
}

}  // namespace kerf::inference
