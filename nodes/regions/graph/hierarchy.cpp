#include "nodes/regions/graph/hierarchy.h"

#include "nodes/regions/disjoint_sets.h"

namespace kerf::regions {
namespace {

class Merger {
 public:
  Merger(const RegionGraph& graph, const MergeWeights& weights, Context& context)
      : weights_(weights),
        contrasts_(graph, weights.contrast, context),
        groups_(graph.regions()),
        pooled_(graph.boundaries(), context) {
    for (std::int32_t i = 0; i < graph.regions(); ++i) {
      total_area_ += groups_[i].area = graph.area(i);
    }
    for (std::int32_t e = 0; e < graph.boundaries(); ++e) {
      const auto [a, b] = graph.ends(e);
      borders_.push_back({a, b, graph.length(e)});
      for (const std::int32_t end : {a, b}) {
        groups_[end].borders.push_back(e);
        groups_[end].outline += graph.length(e);
      }
    }
    for (std::int32_t e = 0; e < graph.boundaries(); ++e) renew(e);
  }

  Hierarchy run(Context& context) {
    Hierarchy tree{static_cast<std::int32_t>(groups_.size()), {}, {}};
    tree.strengths.resize(borders_.size());
    float height = 0;
    while (!queue_.empty()) {
      std::pop_heap(queue_.begin(), queue_.end(), std::greater());
      const Offer offer = queue_.back();
      queue_.pop_back();
      if (!stands(offer)) continue;
      if (tree.merges.size() % 1024 == 0) context.stop_if_cancelled();
      const Border& border = borders_[offer.second];
      tree.strengths[offer.second] = height = std::max(height, border.cost);
      tree.merges.push_back({border.a, border.b, height});
      merge(offer.second);
    }
    for (std::int32_t e = 0; e < pooled_.size(); ++e) {
      tree.strengths[e] = tree.strengths[pooled_.find(e)];
    }
    return tree;
  }

 private:
  struct Group {
    double area = 0;
    double outline = 0;                 // Against other groups.
    std::vector<std::int32_t> borders;  // Some may be gone.
    Index merges_since_renewal = 0;
  };
  struct Border {
    std::int32_t a;
    std::int32_t b;
    double length;
    float cost = -1;
    bool gone = false;

    std::int32_t across_from(std::int32_t group) const { return a ^ b ^ group; }
  };
  using Offer = std::pair<float, std::int32_t>;  // A cost, and the border that had it.

  bool stands(const Offer& offer) const {
    return !borders_[offer.second].gone && borders_[offer.second].cost == offer.first;
  }

  void renew(std::int32_t e) {
    Border& border = borders_[e];
    const Group& a = groups_[border.a];
    const Group& b = groups_[border.b];
    const double size = a.area * b.area / ((a.area + b.area) * total_area_);
    const double share = border.length / std::max(border.length, std::min(a.outline, b.outline));
    const double gain =
        std::exp(weights_.size * std::log(size) - weights_.outline * std::log(share));
    const auto cost =
        static_cast<float>(std::min(1e30, contrasts_.of(e, border.a, border.b) * gain));
    if (std::exchange(border.cost, cost) == cost) return;
    if (queue_.size() > 2 * borders_.size()) {
      std::erase_if(queue_, [&](const Offer& offer) { return !stands(offer); });
      std::make_heap(queue_.begin(), queue_.end(), std::greater());
    }
    queue_.emplace_back(cost, e);
    std::push_heap(queue_.begin(), queue_.end(), std::greater());
  }

  // -1 if they are not neighbours.
  std::int32_t border_between(std::int32_t a, std::int32_t b) const {
    if (groups_[a].borders.size() > groups_[b].borders.size()) std::swap(a, b);
    for (const std::int32_t e : groups_[a].borders) {
      if (!borders_[e].gone && borders_[e].across_from(a) == b) return e;
    }
    return -1;
  }

  // Returns the border that it has become, or become a part of.
  std::int32_t hand_over(std::int32_t e, std::int32_t from, std::int32_t into) {
    Border& border = borders_[e];
    const std::int32_t other = border.across_from(from);
    const std::int32_t twin = border_between(into, other);
    if (twin < 0) {
      (border.a == from ? border.a : border.b) = into;
      return groups_[into].borders.emplace_back(e);
    }
    border.gone = true;
    pooled_.attach(e, twin);
    borders_[twin].length += border.length;
    contrasts_.pool_boundaries(e, twin, border.length / borders_[twin].length);
    return twin;
  }

  void merge(std::int32_t between) {
    std::int32_t into = borders_[between].a;
    std::int32_t from = borders_[between].b;
    if (groups_[into].borders.size() < groups_[from].borders.size()) std::swap(into, from);
    Group& kept = groups_[into];
    Group lost = std::move(groups_[from]);
    borders_[between].gone = true;
    kept.area += lost.area;
    kept.outline += lost.outline - 2 * borders_[between].length;
    contrasts_.pool_regions(from, into, lost.area / kept.area);

    const auto is_gone = [&](std::int32_t e) { return borders_[e].gone; };
    std::erase_if(lost.borders, is_gone);
    for (std::int32_t& e : lost.borders) e = hand_over(e, from, into);
    const bool renews_all = 64 * ++kept.merges_since_renewal >= std::ssize(kept.borders);
    if (renews_all) {
      kept.merges_since_renewal = 0;
      std::erase_if(kept.borders, is_gone);
    }
    for (const std::int32_t e : renews_all ? kept.borders : lost.borders) renew(e);
  }

  const MergeWeights& weights_;
  Contrasts contrasts_;
  std::vector<Group> groups_;
  std::vector<Border> borders_;
  DisjointSets pooled_;  // Of the graph's boundaries.
  std::vector<Offer> queue_;
  double total_area_ = 0;
};

}  // namespace

std::vector<std::int32_t> Hierarchy::cut(double height, Index count, Context& context) const {
  DisjointSets sets(regions, context);
  Index left = regions;
  for (const Merge& merge : merges) {
    if (merge.height > height && left <= count) break;
    sets.unite(merge.a, merge.b);
    --left;
  }
  return sets.roots();
}

Hierarchy merge_regions(const RegionGraph& graph, const MergeWeights& weights, Context& context) {
  return Merger(graph, weights, context).run(context);
}

}  // namespace kerf::regions
