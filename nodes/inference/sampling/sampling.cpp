#include "nodes/inference/sampling/sampling.h"

#include <kerf/equal.h>
#include <kerf/random.h>
#include <kerf/strips.h>

#include <cmath>

#include "nodes/inference/sampling/site_updates.h"

namespace kerf::inference {
namespace {

// A labelling under way, and the best that it has been.
class SiteWalk {
 public:
  SiteWalk(const Energy& energy, const SolverOptions& options, Context& context)
      : energy_(energy),
        context_(context),
        random_(options.seed),
        labels_(starting_labels(energy, options, context)),
        now_(energy.evaluate(labels_, context)),
        best_{labels_, now_},
        sites_((energy.fits_planes() ? grid_updates : graph_updates)(energy, labels_, context)) {}

  void sweep(double temperature, bool tally = false) {
    sites_->sweep({temperature, random_.bits(), tally}, context_);
    labels_ = sites_->labels(context_);
    now_ = offer(labels_);
    best_.history.push_back(best_.energy);
  }

  // A sweep that gains nothing may still have mended a forbidden pair, or crossed a rounded tie.
  void descend(int sweeps, double tolerance) {
    for (int i = 0; i < sweeps; ++i) {
      const Labels before = labels_;
      const double paid = now_;
      sweep(0);
      if (tolerance > 0 && paid - now_ < tolerance * std::abs(paid)) break;
      if (now_ == paid && same_contents(before.data().value(), labels_.data().value())) break;
    }
  }

  double offer(const Labels& labels) {
    const double energy = energy_.evaluate(labels, context_);
    if (energy <= best_.energy) {
      best_.labels = labels;
      best_.energy = energy;
    }
    return energy;
  }

  const SiteUpdates& sites() const { return *sites_; }
  const Solution& best() const { return best_; }

 private:
  const Energy& energy_;
  Context& context_;
  Random random_;
  Labels labels_;
  double now_;
  Solution best_;
  std::unique_ptr<SiteUpdates> sites_;
};

Labels most_probable(const Planes<float>& marginals, Context& context) {
  Labels labels(marginals.grid(), context);
  for_strips(marginals.grid(), context, [&](Strip strip) {
    StripBuffer<float> most{};
    std::int32_t* to = strip.of(labels);
    std::fill_n(to, strip.size, 0);
    for (int l = 0; l < marginals.channels(); ++l) {
      const float* shares = strip.of(marginals, l);
      for (Index x = 0; x < strip.size; ++x) {
        to[x] = shares[x] > most[x] ? l : to[x];
        most[x] = std::max(most[x], shares[x]);
      }
    }
  });
  return labels;
}

// Neighbours order themselves at about the most that their edge charges, and are still at a small
// part of the least.
std::pair<double, double> hot_and_cold(const Energy& energy) {
  const energy::LabelCosts& costs = energy.costs();
  const double range = costs.greatest_finite() - costs.least();
  const double step = costs.is_formula() ? costs.slope() : range / 4;
  const double weight = energy.typical_weight();
  if (weight * range > 0) return {weight * range, weight * step / 8};
  return {energy.greatest_unary(), energy.greatest_unary() / 100};
}

}  // namespace

Solution icm(const Energy& energy, const SolverOptions& options, Context& context) {
  SiteWalk walk(energy, options, context);
  walk.descend(options.iterations.value_or(100), options.tolerance);
  return walk.best();
}

Solution gibbs(const Energy& energy, const SolverOptions& options, Context& context) {
  const int sweeps = options.iterations.value_or(1000);
  const int burn_in = sweeps / 5;
  SiteWalk walk(energy, options, context);
  for (int i = 0; i < sweeps; ++i) {
    walk.sweep(options.temperature, i >= burn_in);
    context.progress((i + 1.0) / sweeps);
  }
  const Planes<float> marginals = walk.sites().tallies(1.0 / (sweeps - burn_in), context);
  walk.offer(most_probable(marginals, context));
  Solution solution = walk.best();
  solution.history.back() = solution.energy;
  solution.marginals = marginals;
  return solution;
}

Solution annealing(const Energy& energy, const SolverOptions& options, Context& context) {
  const int sweeps = options.iterations.value_or(500);
  const int warm = sweeps - (sweeps - 1) / 10 - 1;
  const auto [hot, cold] = hot_and_cold(energy);
  SiteWalk walk(energy, options, context);
  for (int i = 0; i < warm && hot > 0; ++i) {
    walk.sweep(hot * std::pow(cold / hot, (i + 0.5) / warm));
    context.progress((i + 1.0) / sweeps);
  }
  walk.descend(sweeps - warm, options.tolerance);
  return walk.best();
}

}  // namespace kerf::inference
