#include "nodes/inference/messages/message_passing.h"

#include <algorithm>

#include "nodes/inference/messages/ranked.h"
#include "nodes/inference/messages/stripes.h"

namespace kerf::inference {
namespace {

constexpr int usual_iterations = 50;
// Messages take a while to cross a graph, so one iteration without a gain means little.
constexpr int idle_iterations = 5;
constexpr double least_marginal_change = 1e-6;

class MessagePassing {
 public:
  MessagePassing(const Energy& energy, const SolverOptions& options, Sharing sharing,
                 Context& context)
      : energy_(energy),
        options_(options),
        context_(context),
        iterations_(options.iterations.value_or(usual_iterations)),
        network_(as_stripes(energy, sharing, context)) {
    const double temperature = sharing == Sharing::whole ? options.temperature : 0;
    if (!network_) network_ = as_ranked(energy, sharing, temperature, context);
    labels_ = Buffer<std::int32_t>(facts().slots, context);
    best_labels_ = Buffer<std::int32_t>(facts().slots, context);
    if (options.start) start_ = starting_labels(energy, options, context);
  }

  const Network::Facts& facts() const { return network_->facts(); }
  void clear_messages() { network_->clear_messages(context_); }

  void send_from_start() {
    if (!start_) return;
    std::ranges::fill(labels_, 0);
    for_slots([&](Index row, Index x, Slot slot) { labels_[slot.at(0, 1)] = start_->at(x, row); });
    network_->sweep({.forward = true, .imposes = true, .labels = labels_.data()}, context_);
  }

  // Returns the best lower bound, which only means something if the beliefs are shared by chains.
  double minimise(bool stops_at_bound) {
    double bound = -HUGE_VAL;
    double previous = -HUGE_VAL;
    for (int i = 0, idle = 0; i < iterations_ && idle < idle_iterations; ++i) {
      const Tally back = network_->sweep({}, context_);
      const double before = best_;
      keep_if_best(network_->sweep({.forward = true, .labels = labels_.data()}, context_));
      bound = std::max(bound, certain_bound(back));
      const double enough = std::isinf(best_) ? 0 : options_.tolerance * std::abs(best_);
      if (facts().forest || (stops_at_bound && !(best_ - bound > enough))) break;
      const bool moved = std::abs(back.value - previous) > enough || before - best_ > enough;
      idle = moved ? 0 : idle + 1;
      previous = back.value;
      context_.progress(static_cast<double>(i + 1) / iterations_);
    }
    return bound;
  }

  // Runs one of the other rules until the marginals settle.
  std::optional<Planes<float>> settle(Rule rule) {
    const int labels = energy_.labels();
    const Buffer<float> packed(facts().slots * labels, context_);
    std::ranges::fill(packed, 0.0F);
    Sweep sweep{.rule = rule,
                .temperature = options_.temperature,
                .labels = labels_.data(),
                .marginals = packed.data()};
    for (int i = 0; i < iterations_; ++i) {
      sweep.forward = false;
      network_->sweep(sweep, context_);
      sweep.forward = true;
      const Tally forth = network_->sweep(sweep, context_);
      if (rule == Rule::mean_field) keep_if_best(forth);
      sweep.labels = labels_.data();
      if (forth.change <= std::max(options_.tolerance, least_marginal_change)) break;
      if (rule == Rule::sum_product && facts().forest) break;
    }
    if (!options_.marginals) return {};
    Planes<float> marginals(energy_.grid(), labels, context_);
    for_slots([&](Index row, Index x, Slot slot) {
      for (int a = 0; a < labels; ++a) marginals.at(x, row, a) = packed[slot.at(a, labels)];
    });
    return marginals;
  }

  Solution solution() {
    Labels labels(energy_.grid(), context_);
    for_slots(
        [&](Index row, Index x, Slot slot) { labels.at(x, row) = best_labels_[slot.at(0, 1)]; });
    Solution made{labels, energy_.evaluate(labels, context_), history_};
    const double initial = start_ ? energy_.evaluate(*start_, context_) : HUGE_VAL;
    // The sweeps' own sums are rounded.
    for (double& entry : made.history) {
      entry = std::min(initial, entry == best_ ? made.energy : std::max(entry, made.energy));
    }
    if (start_ && initial < made.energy) made = {*start_, initial, made.history};
    return made;
  }

 private:
  template <class Body>
  void for_slots(const Body& body) {
    for_strips(energy_.grid(), context_, [&](Strip strip) {
      StripBuffer<Slot> slots;
      network_->locate(strip, slots.data());
      for (Index i = 0; i < strip.size; ++i) body(strip.row, strip.x + i, slots[i]);
    });
  }

  double as_energy(double tally) const {
    return tally > facts().forbidden ? HUGE_VAL : tally + facts().constant;
  }

  void keep_if_best(const Tally& forth) {
    if (history_.empty() || forth.value < best_tally_) {
      best_tally_ = forth.value;
      best_ = as_energy(forth.value);
      std::swap(labels_, best_labels_);
    }
    history_.push_back(best_);
  }

  // A sweep's bound holds whatever messages it finds, so only its own rounding counts. A label that
  // matters to a message lies within two messages' sizes of what was subtracted.
  double certain_bound(const Tally& back) const {
    const double sums = static_cast<double>(facts().slots) * 0x1p-53;
    double tally = back.value - facts().precision * (back.size + 2 * facts().edge_size);
    if (energy_.least_weight() >= 0 && energy_.costs().least() >= 0) tally = std::max(tally, 0.0);
    double bound = as_energy(tally) - sums * (back.size + facts().constant_size);
    // Unary costs that were rounded to floats are each off by a fraction of their own size.
    if (!energy_.lossless()) bound -= facts().precision * facts().constant_size;
    return energy_.whole() ? std::ceil(bound) : bound;
  }

  const Energy& energy_;
  const SolverOptions& options_;
  Context& context_;
  int iterations_;
  std::unique_ptr<Network> network_;
  std::optional<Labels> start_;
  Buffer<std::int32_t> labels_;
  Buffer<std::int32_t> best_labels_;
  double best_tally_ = HUGE_VAL;
  double best_ = HUGE_VAL;
  std::vector<double> history_;
};

}  // namespace

Solution trws(const Energy& energy, const SolverOptions& options, Context& context) {
  MessagePassing passing(energy, options, Sharing::chains, context);
  const double bound = passing.minimise(true);
  Solution solution = passing.solution();
  solution.bound = passing.facts().forest ? solution.energy : std::min(bound, solution.energy);
  return solution;
}

Solution belief_propagation(const Energy& energy, const SolverOptions& options, Context& context) {
  MessagePassing passing(energy, options, Sharing::whole, context);
  const bool exact = passing.facts().forest;
  if (!exact) passing.send_from_start();
  passing.minimise(false);
  Solution solution = passing.solution();
  if (exact) solution.bound = solution.energy;
  if (!options.marginals) return solution;
  passing.clear_messages();
  if (!exact) passing.send_from_start();
  solution.marginals = passing.settle(Rule::sum_product);
  return solution;
}

Solution mean_field(const Energy& energy, const SolverOptions& options, Context& context) {
  MessagePassing passing(energy, options, Sharing::whole, context);
  passing.send_from_start();
  auto marginals = passing.settle(Rule::mean_field);
  Solution solution = passing.solution();
  solution.marginals = std::move(marginals);
  return solution;
}

}  // namespace kerf::inference
