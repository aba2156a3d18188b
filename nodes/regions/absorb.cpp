#include "nodes/regions/absorb.h"

#include <cmath>

#include "nodes/features/points.h"
#include "nodes/regions/borders.h"
#include "nodes/regions/disjoint_sets.h"
#include "nodes/regions/part_sums.h"

namespace kerf::regions {
namespace {

class Absorber {
 public:
  Absorber(const Parts& parts, const Planes<float>* features, Context& context)
      : areas_(parts.areas(context)),
        borders_(parts, context),
        sets_(parts.count + 1, context),
        ring_(parts.count + 1, context),
        shared_(parts.count + 1, context),
        neighbours_(parts.count + 1, context),
        count_(parts.count) {
    std::iota(ring_.begin(), ring_.end(), 0);
    std::fill(shared_.begin(), shared_.end(), 0);
    if (features == nullptr) return;
    channels_ = features->channels();
    means_ = part_sums(parts, *features, context);
    for (std::int32_t part = 1; part <= parts.count; ++part) {
      for (double& sum : mean_of(part)) sum /= areas_[part];
    }
  }

  // A region that takes in another leaves the range of areas that the sweep is at.
  void absorb_below(Index min_area, Context& context) {
    std::vector<std::int32_t> waiting(count_);
    std::iota(waiting.begin(), waiting.end(), 1);
    for (Index limit = 2; !waiting.empty(); limit += 1 + limit / 8) {
      context.stop_if_cancelled();
      std::erase_if(waiting, [&](std::int32_t region) {
        if (areas_[region] >= min_area) return true;
        if (areas_[region] >= limit) return false;
        const Choice choice = cheapest(region, [&](std::int32_t other, double border) {
          return channels_ > 0 ? squared_distance(region, other) : -border;
        });
        if (choice.region != 0) merge(region, choice.region);
        return true;
      });
    }
  }

  // Each round looks at as many of the cheapest regions as there are too many. Merging seldom
  // lowers a cost, so the others' are not brought up to date.
  void merge_down_to(Index max_count, Context& context) {
    if (count_ <= max_count) return;
    std::vector<Choice> waiting;
    for (std::int32_t region = 1; region < sets_.size(); ++region) {
      if (sets_.is_root(region)) waiting.push_back({region, best_pairing(region).cost});
    }
    for (std::vector<double> costs; count_ > max_count && !waiting.empty(); costs.clear()) {
      context.stop_if_cancelled();
      for (const Choice& own : waiting) costs.push_back(own.cost);
      const auto last = costs.begin() + std::min(count_ - max_count, std::ssize(costs)) - 1;
      std::nth_element(costs.begin(), last, costs.end());
      std::size_t kept = 0;
      for (Choice own : waiting) {
        if (own.cost <= *last && count_ > max_count) {
          const Choice best = best_pairing(own.region);
          own.cost = best.cost;
          if (best.region == 0) continue;
          if (best.cost <= *last) {
            merge(own.region, best.region);
            continue;
          }
        }
        waiting[kept++] = own;
      }
      waiting.resize(kept);
    }
  }

  Parts renumber(const Parts& parts, Context& context) {
    const Buffer<std::int32_t> number(parts.count + 1, context);
    std::fill(number.begin(), number.end(), 0);
    std::int32_t count = 0;
    for (std::int32_t part = 1; part <= parts.count; ++part) {
      const std::int32_t root = sets_.find(part);
      if (number[root] == 0) number[root] = ++count;
      number[part] = number[root];
    }
    const Buffer<std::int32_t> of_run(parts.of_run.size(), context);
    std::transform(parts.of_run.begin(), parts.of_run.end(), of_run.begin(),
                   [&](std::int32_t part) { return number[part]; });
    return {parts.runs, of_run, count};
  }

 private:
  struct Choice {
    std::int32_t region = 0;  // 0 if there is none to choose.
    double cost = HUGE_VAL;
  };

  std::span<double> mean_of(std::int32_t region) const {
    return {means_.data() + region * channels_, static_cast<std::size_t>(channels_)};
  }

  double squared_distance(std::int32_t a, std::int32_t b) const {
    return features::squared_distance(mean_of(a).data(), mean_of(b).data(), channels_);
  }

  // The neighbour with the least `cost(neighbour, border)`.
  template <class Cost>
  Choice cheapest(std::int32_t region, const Cost& cost) {
    Index size = 0;
    std::int32_t part = region;
    do {
      for (const Borders::Piece piece : borders_.of(part)) {
        const std::int32_t other = neighbours_[size] = sets_.find(piece.other);
        size += int{shared_[other] <= 0} & int{other != region};
        shared_[other] += piece.length;
      }
    } while ((part = ring_[part]) != region);
    shared_[region] = 0;

    Choice best;
    for (const std::int32_t other : std::span(neighbours_.data(), size)) {
      const double offer = cost(other, std::exchange(shared_[other], 0));
      const std::int32_t take = -int{offer < best.cost};  // A branch here would be mispredicted.
      best = {(other & take) | (best.region & ~take), std::min(best.cost, offer)};
    }
    return best;
  }

  Choice best_pairing(std::int32_t region) {
    return cheapest(region, [&](std::int32_t other, double border) {
      const auto a = static_cast<double>(areas_[region]);
      const auto b = static_cast<double>(areas_[other]);
      return (1 + squared_distance(region, other)) * (a * a * b * b) / ((a + b) * border * border);
    });
  }

  void merge(std::int32_t region, std::int32_t into) {
    sets_.attach(region, into);
    std::swap(ring_[region], ring_[into]);
    areas_[into] += areas_[region];
    const double share = static_cast<double>(areas_[region]) / areas_[into];
    for (Index c = 0; c < channels_; ++c) {
      mean_of(into)[c] += share * (mean_of(region)[c] - mean_of(into)[c]);
    }
    --count_;
  }

  Buffer<Index> areas_;
  Borders borders_;
  DisjointSets sets_;
  Buffer<std::int32_t> ring_;  // Links the parts of each region in a circle.
  Buffer<float> shared_;       // The border with each neighbour of the region in hand, else 0.
  Buffer<std::int32_t> neighbours_;
  Index channels_ = 0;
  Buffer<double> means_;
  Index count_;
};

}  // namespace

Parts absorb_small(const Parts& parts, const AbsorbOptions& options, Context& context) {
  Absorber absorber(parts, options.features, context);
  absorber.absorb_below(options.min_area, context);
  absorber.merge_down_to(options.max_count, context);
  return absorber.renumber(parts, context);
}

}  // namespace kerf::regions
