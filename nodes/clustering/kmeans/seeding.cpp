#include "nodes/clustering/kmeans/seeding.h"

#include <cmath>
#include <numeric>

#include "nodes/features/constant.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/clustering/kmeans/seeding.cpp"
#include <hwy/foreach_target.h>

#include "nodes/clustering/kmeans/distances-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

template <int Count>
struct ApproachStep {
  template <int Vectors>
  HWY_INLINE Floats at(Index x) const {
    const auto distances =
        samples.template squared<Vectors>(x, std::array{center}, lanes() * 2 * block_vectors)[0];
    Floats sum = hn::Zero(f32);
    for (int v = 0; v < Vectors; ++v, x += lanes()) {
      const Floats cost =
          hn::Min(hn::Mul(distances[v], hn::Load(f32, weights + x)), hn::Load(f32, from + x));
      hn::Store(cost, f32, to + x);
      sum = hn::Add(sum, cost);
    }
    return sum;
  }

  Distances<Count> samples;
  const float* weights;
  const float* center;
  const float* from;
  float* to;
};

// Lowers the costs `from` to what they are with one more centre. Returns their sum.
float approach(const Weighted& weighted, Strip strip, const float* center, const float* from,
               float* to) {
  const Features& samples = weighted.samples();
  const float* weights = weighted.weights(strip);
  return samples.channels() == 3
             ? sum_blocks(strip.size, ApproachStep<3>{{samples, strip}, weights, center, from, to})
             : sum_blocks(strip.size, ApproachStep<0>{{samples, strip}, weights, center, from, to});
}

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::clustering {

HWY_EXPORT(approach);

namespace {

using Point = std::vector<float>;

// An index drawn in proportion to the weights, whose sum is positive.
Index draw(std::span<const float> weights, Random& random) {
  const double target = random.uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  double sum = 0;
  Index i = 0;
  while (i + 1 < std::ssize(weights) && (sum += weights[i]) <= target) ++i;
  return i;
}

// Each sample's weight times its squared distance to the nearest centre so far.
class Costs {
 public:
  Costs(const Weighted& samples, Context& context)
      : samples_(samples),
        strips_(samples.grid()),
        costs_(samples.grid(), context),
        strip_sums_(strips_.size()) {
    features::set_all(costs_, HUGE_VALF, context);
  }

  bool all_zero() const { return *std::max_element(strip_sums_.begin(), strip_sums_.end()) == 0; }

  void add_center(const float* center, Context& context) {
    each_strip(context, [&](Strip strip) {
      float* costs = strip.of(costs_);
      return HWY_DYNAMIC_DISPATCH(approach)(samples_, strip, center, costs, costs);
    });
  }

  // Draws among the samples that are not centres yet by their weights alone.
  void forget_distances(Context& context) {
    each_strip(context, [&](Strip strip) {
      float* costs = strip.of(costs_);
      const float* weights = samples_.weights(strip);
      int sum = 0;
      for (Index x = 0; x < strip.size; ++x) {
        costs[x] = costs[x] > 0 ? weights[x] : 0;
        sum += static_cast<int>(costs[x]);
      }
      return static_cast<float>(sum);
    });
  }

  Point draw_sample(Random& random) const {
    const Strip strip = strips_[draw(strip_sums_, random)];
    const Index x = draw(std::span(strip.of(costs_), strip.size), random);
    Point point(samples_.channels());
    for (int c = 0; c < samples_.channels(); ++c) point[c] = strip.of(samples_.samples(), c)[x];
    return point;
  }

  // Of some samples that it draws, the one that would leave the least sum.
  Point best_of(int count, Random& random, Context& context) const {
    std::vector<Point> candidates(count);
    for (Point& candidate : candidates) candidate = draw_sample(random);
    const auto add = [&](Strip strip, double* sums) {
      StripBuffer<float> discarded;
      for (const Point& candidate : candidates) {
        *sums++ += HWY_DYNAMIC_DISPATCH(approach)(samples_, strip, candidate.data(),
                                                  strip.of(costs_), discarded.data());
      }
    };
    const auto sums = sum_strips(samples_.grid(), count, context, add);
    return candidates[std::min_element(sums.begin(), sums.end()) - sums.begin()];
  }

  // About `size` samples with weights that keep any objective the same on average. Half are drawn
  // by their costs, so a small, distant cluster is among them (Bachem, Lucic and Krause 2018).
  Weighted coreset(Index size, Random& random, Context& context) const {
    const double half = 0.5 * static_cast<double>(size);
    const double per_cost = half / std::accumulate(strip_sums_.begin(), strip_sums_.end(), 0.0);
    const double even = half / static_cast<double>(samples_.grid().size());
    std::vector<Index> places;
    std::vector<float> weights;
    // One draw from each unit of the running sum of the chances.
    double sum = 0;
    double next = random.uniform();
    for (Index i = 0; i < strips_.size(); ++i) {
      const Strip strip = strips_[i];
      const float* costs = strip.of(costs_);
      for (Index x = 0; x < strip.size; ++x) {
        const double chance = even + per_cost * costs[x];
        if ((sum += chance) <= next) continue;
        int draws = 0;
        for (; next < sum; ++draws) next = std::floor(next) + 1 + random.uniform();
        places.push_back(costs + x - costs_.row(0));
        weights.push_back(static_cast<float>(samples_.weights(strip)[x] * draws / chance));
      }
    }
    Features table(Grid::table(std::ssize(places)), samples_.channels(), context);
    context.parallel_for(table.channels(), 1, [&](Index c, Index /*end*/) {
      const float* from = samples_.samples().row(0, static_cast<int>(c));
      float* to = table.row(0, static_cast<int>(c));
      for (const Index place : places) *to++ = from[place];
    });
    return Weighted(table, Planes<float>(Field(table.grid(), Array::of(weights)), context));
  }

 private:
  template <class Update>
  void each_strip(Context& context, const Update& update) {
    context.parallel_for(strips_.size(), strips_.grain(), [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) strip_sums_[i] = update(strips_[i]);
    });
  }

  const Weighted& samples_;
  Strips strips_;
  Planes<float> costs_;
  std::vector<float> strip_sums_;
};

void draw_centers(const Weighted& samples, Index k, Start start, Random& random,
                  std::vector<float>& centers, Context& context) {
  const Index channels = samples.channels();
  if (std::ssize(centers) >= k * channels) return;
  Costs costs(samples, context);
  const int candidates = 2 + static_cast<int>(std::log(k));
  for (Index known = 0; std::ssize(centers) < k * channels;) {
    for (; known < std::ssize(centers); known += channels)
      costs.add_center(&centers[known], context);
    if (costs.all_zero()) return;
    if (start == Start::random) costs.forget_distances(context);
    const Point next = start == Start::random ? costs.draw_sample(random)
                                              : costs.best_of(candidates, random, context);
    centers.insert(centers.end(), next.begin(), next.end());
  }
}

}  // namespace

void add_centers(const Weighted& samples, int k, Start start, Random& random,
                 std::vector<float>& centers, Context& context) {
  const Grid& grid = samples.grid();
  if (grid.size() == 0) return;
  if (centers.empty()) {
    const Index first = random.below(grid.size());
    for (int c = 0; c < samples.channels(); ++c) {
      centers.push_back(samples.samples().at(first % grid.width(), first / grid.width(), c));
    }
    const Index some = std::max(8192, 128 * k);
    if (start == Start::plus_plus && grid.size() > 4 * some) {
      Costs costs(samples, context);
      costs.add_center(centers.data(), context);
      if (costs.all_zero()) return;
      draw_centers(costs.coreset(some, random, context), k, start, random, centers, context);
    }
  }
  draw_centers(samples, k, start, random, centers, context);
}

}  // namespace kerf::clustering
#endif
