#include "nodes/clustering/kmeans/kmeans.h"

#include "nodes/clustering/kmeans/nearest.h"
#include "nodes/clustering/kmeans/shortlists.h"
#include "nodes/clustering/labelling.h"
#include "nodes/clustering/sums.h"
#include "nodes/features/constant.h"

namespace kerf::clustering {
namespace {

// Few samples change their cluster after the first rounds, so the sums are kept and corrected.
class Lloyd {
 public:
  Lloyd(const Weighted& samples, Index k, Context& context)
      : samples_(samples), labels_(samples.grid(), context), sums_(k, samples.channels()) {
    features::set_all(labels_, -1, context);
    if (Shortlists::may_pay(samples.channels(), k)) shortlists_.emplace(samples.grid(), k, context);
  }

  // Returns the objective.
  double assign_to(std::span<const float> centers, Context& context) {
    const Index k = sums_.count();
    if (std::ssize(centers) < k * samples_.channels()) shortlists_.reset();
    if (shortlists_) shortlists_->move_to(centers);
    const auto relabel = [&](Strip strip, Change& part) {
      StripBuffer<std::int32_t> nearest;
      if (shortlists_) {
        shortlists_->find_nearest(samples_, strip, nearest.data(), part);
      } else {
        part.objective += find_nearest(samples_, strip, centers, nearest.data());
      }
      part.sums.relabel(samples_, strip, nearest.data(), strip.of(labels_));
    };
    const Change change =
        sum_over_strips(samples_.grid(), Change{{}, {k, samples_.channels()}}, k, context, relabel);
    sums_ += change.sums;
    // The first moves are long. If the lists stay long after them, neighbours are not alike.
    if (++rounds_ > 2 && 3 * change.tried > 2 * k * samples_.grid().size()) shortlists_.reset();
    return change.objective;
  }

  // A centre that has lost all its samples starts anew.
  std::vector<float> next_centers(Random& random, Context& context) const {
    std::vector<float> centers = sums_.means();
    const auto k = static_cast<int>(sums_.count());
    if (std::ssize(centers) < Index{k} * samples_.channels()) {
      add_centers(samples_, k, Start::plus_plus, random, centers, context);
    }
    return centers;
  }

 private:
  struct Change : Shortlists::Round {
    void operator+=(const Change& other) {
      sums += other.sums;
      objective += other.objective;
      tried += other.tried;
    }

    LabelSums sums;
  };

  const Weighted& samples_;
  Labels labels_;
  LabelSums sums_;
  std::optional<Shortlists> shortlists_;
  int rounds_ = 0;
};

Centers descend(const Weighted& samples, const KMeansOptions& options, Random& random,
                Context& context) {
  Centers found;
  add_centers(samples, options.k, options.start, random, found.centers, context);
  Lloyd lloyd(samples, std::ssize(found.centers) / samples.channels(), context);
  found.history.push_back(lloyd.assign_to(found.centers, context));
  for (int round = 0; round < options.max_iterations; ++round) {
    std::vector<float> moved = lloyd.next_centers(random, context);
    if (moved == found.centers) break;
    const double before = found.history.back();
    const double after = lloyd.assign_to(moved, context);
    if (after > before) break;  // Only rounding can raise it, so nothing is left to gain.
    found.centers = std::move(moved);
    found.history.push_back(after);
    if (before - after <= options.tolerance * before) break;
  }
  return found;
}

}  // namespace

Centers learn_centers(const Weighted& samples, const KMeansOptions& options, Context& context) {
  Random random(options.seed);
  Centers best = descend(samples, options, random, context);
  for (int run = 1; run < options.restarts; ++run) {
    Centers other = descend(samples, options, random, context);
    if (other.history.back() < best.history.back()) best = std::move(other);
  }
  return best;
}

Clustering kmeans(const Features& samples, const KMeansOptions& options, Context& context) {
  const Weighted distinct = merge_repeats(masked_samples(samples, nullptr, context), context);
  const Centers found = learn_centers(distinct, options, context);
  return {assign(samples, found.centers, nullptr, context), found.centers, found.history.back()};
}

}  // namespace kerf::clustering
