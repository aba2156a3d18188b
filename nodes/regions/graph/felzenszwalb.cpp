#include "nodes/regions/graph/felzenszwalb.h"

#include "nodes/regions/disjoint_sets.h"
#include "nodes/regions/graph/pixel_edges.h"

namespace kerf::regions {
namespace {

class PixelForest {
 public:
  PixelForest(const PixelEdges& edges, const FelzenszwalbOptions& options, Context& context)
      : edges_(edges),
        scale_(static_cast<float>(options.scale)),
        min_area_(options.min_area),
        sets_(edges.pixels(), context),
        trees_(edges.pixels() + 1, context),
        roots_(edges.pixels() + 1, context) {
    std::fill(trees_.begin(), trees_.end(), Tree{1, scale_});
    std::iota(roots_.begin(), roots_.end(), 0);
  }

  // Most edges lie within a region by the time that their turn comes. Taking them in bands of
  // weight lets vectors discard those, before anything is sorted or looked up.
  void grow(PixelEdges::Key low, PixelEdges::Key high, Context& context) {
    if (low > 0) {
      for (std::int32_t i = 0, size = sets_.size(); i < size; ++i) roots_[i] = sets_.find(i);
    }
    const Buffer<PixelEdges::Weighted> sorted = edges_.between(roots_.data(), low, high, context);
    Index refused = 0;
    for (Index i = 0, size = sorted.size(); i < size; ++i) {
      if (i + 32 < size) prefetch(sorted[i + 16].edge, sorted[i + 32].edge);
      const PixelEdges::Weighted next = sorted[i];
      const auto [a, b] = roots_of(next.edge);
      const bool fits = next.weight() <= std::min(trees_[a].limit, trees_[b].limit);
      sorted[refused] = next;
      refused += int{a != b} & int{!fits} & int{either_is_small(a, b)};
      join_if(int{a != b} & int{fits}, a, b, next.weight());
    }
    const Buffer<PixelEdges::Edge>& kept = refused_.emplace_back(refused, context);
    for (Index i = 0; i < refused; ++i) kept[i] = sorted[i].edge;
  }

  void absorb_small_trees() {
    for (const Buffer<PixelEdges::Edge>& band : refused_) {
      for (const PixelEdges::Edge edge : band) {
        const auto [a, b] = roots_of(edge);
        if (a != b && either_is_small(a, b)) join_if(1, a, b, 0);
      }
    }
  }

  Regions number(const Grid& grid, const Mask* mask, Context& context) {
    Regions regions{Labels(grid, context), 0};
    const Buffer<std::int32_t>& number_of = roots_;
    std::fill(number_of.begin(), number_of.end(), 0);
    for (Index row = 0, width = grid.width(); row < grid.rows(); ++row) {
      std::int32_t* labels = regions.labels.row(row);
      const bool* inside = mask != nullptr ? mask->row(row) : nullptr;
      for (Index x = 0, first = row * edges_.pitch(); x < width; ++x) {
        std::int32_t& label = number_of[sets_.find(first + x)];
        if (label == 0 && (inside == nullptr || inside[x])) label = ++regions.count;
        labels[x] = label;
      }
    }
    return regions;
  }

 private:
  struct Tree {
    std::int32_t area;
    float limit;  // The heaviest edge that it would grow by.
  };

  std::pair<std::int32_t, std::int32_t> roots_of(PixelEdges::Edge edge) {
    const auto [p, q] = edges_.ends(edge);
    return {sets_.find(p), sets_.find(q)};
  }

  // Fetches the pixels of the later edge, and the parents of those of the sooner.
  [[gnu::always_inline]] void prefetch(PixelEdges::Edge sooner, PixelEdges::Edge later) const {
    for (const std::int32_t pixel : {edges_.ends(later).first, edges_.ends(later).second}) {
      __builtin_prefetch(&sets_.parent(pixel));
    }
    for (const std::int32_t pixel : {edges_.ends(sooner).first, edges_.ends(sooner).second}) {
      __builtin_prefetch(&sets_.parent(sets_.parent(pixel)));
      __builtin_prefetch(&trees_[sets_.parent(pixel)]);
    }
  }

  bool either_is_small(std::int32_t a, std::int32_t b) const {
    return std::min(trees_[a].area, trees_[b].area) < min_area_;
  }

  // `wanted` is 0 or 1. It cannot be predicted, so there is no branch on it.
  void join_if(int wanted, std::int32_t a, std::int32_t b, float weight) {
    const auto pick = [](int flag, auto yes, auto no) { return no ^ ((yes ^ no) & -flag); };
    const std::int32_t area = trees_[a].area + trees_[b].area;
    const std::int32_t larger = pick(int{trees_[a].area < trees_[b].area}, b, a);
    const std::int32_t smaller = a ^ b ^ larger;
    const auto unused = static_cast<std::int32_t>(sets_.size());
    sets_.attach(smaller, pick(wanted, larger, smaller));
    trees_[pick(wanted, larger, unused)] = {area, weight + scale_ / static_cast<float>(area)};
  }

  const PixelEdges& edges_;
  float scale_;
  Index min_area_;
  DisjointSets sets_;
  Buffer<Tree> trees_;
  Buffer<std::int32_t> roots_;
  std::vector<Buffer<PixelEdges::Edge>> refused_;
};

}  // namespace

Regions felzenszwalb(const Planes<float>& features, const FelzenszwalbOptions& options,
                     Context& context) {
  if (options.mask != nullptr) {
    require_same_shape(options.mask->grid(), "mask", features.grid(), "features");
  }
  const PixelEdges edges(features, options.mask, context);
  PixelForest forest(edges, options, context);
  const std::vector<PixelEdges::Key> bands = edges.quantiles(6);
  for (std::size_t i = 1; i < bands.size(); ++i) forest.grow(bands[i - 1], bands[i], context);
  forest.absorb_small_trees();
  return forest.number(features.grid(), options.mask, context);
}

}  // namespace kerf::regions
