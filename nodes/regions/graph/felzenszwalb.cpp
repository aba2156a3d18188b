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
        sets_(edges.pixels() + 1, context),
        trees_(edges.pixels(), context) {
    std::fill(trees_.begin(), trees_.end(), Tree{1, scale_});
  }

  // Most edges lie within a region by the time that their turn comes. Taking them in bands of
  // weight lets vectors discard those, before anything is sorted or looked up. Between
  // the bands, each pixel's parent is its root.
  void grow(Band band, Context& context) {
    const Buffer<WeightedEdge> sorted = edges_.in_band(band, &sets_.parent(0), context);
    const Buffer<std::int32_t> attached(sorted.size(), context);
    const Buffer<Roots> refused(sorted.size(), context);
    std::int32_t* last_attached = attached.data();
    Roots* last_refused = refused.data();
    Block block;
    for (Index first = 0; first < sorted.size(); first += std::ssize(block)) {
      for (auto [a, b, weight] : meetings(sorted, first, block)) {
        while (!sets_.is_root(a)) a = sets_.parent(a);
        while (!sets_.is_root(b)) b = sets_.parent(b);
        if (a == b) continue;
        if (weight <= std::min(trees_[a].limit, trees_[b].limit)) {
          *last_attached++ = join(a, b, weight);
        } else {
          *last_refused = {a, b};
          last_refused += int{either_is_small(a, b)};
        }
      }
    }
    std::copy(refused.data(), last_refused,
              refused_.emplace_back(last_refused - refused.data(), context).data());
    // A former root's parent was attached after it if at all, and so is next to a root by its turn.
    while (last_attached != attached.data()) sets_.skip_parent(*--last_attached);
    for (std::int32_t i = 0, size = sets_.size(); i < size; ++i) sets_.skip_parent(i);
  }

  void absorb_small_trees() {
    for (const Buffer<Roots>& band : refused_) {
      for (const Roots roots : band) {
        const std::int32_t a = sets_.find(roots.a);
        const std::int32_t b = sets_.find(roots.b);
        if (a != b && either_is_small(a, b)) join(a, b, 0);
      }
    }
  }

  // A root that has its number holds minus that in place of its area.
  Regions number(const Grid& grid, const Mask* mask, Context& context) {
    Regions regions{Labels(grid, context), 0};
    for (Index row = 0, width = grid.width(); row < grid.rows(); ++row) {
      std::int32_t* labels = regions.labels.row(row);
      for (Index x = 0, first = row * edges_.pitch(); x < width; ++x) {
        std::int32_t& area = trees_[sets_.find(first + x)].area;
        if (area > 0) area = mask == nullptr || mask->at(x, row) ? -++regions.count : 0;
        labels[x] = -area;
      }
    }
    return regions;
  }

 private:
  struct Tree {
    std::int32_t area;
    float limit;  // The heaviest edge that it would grow by.
  };

  struct Roots {
    std::int32_t a;
    std::int32_t b;
  };

  // An edge between what were the roots of two trees.
  struct Meeting {
    std::int32_t a;
    std::int32_t b;
    float weight;
  };
  using Block = std::array<Meeting, 64>;

  // Those of a block of edges. Which lie within a tree cannot be predicted, so they are dropped
  // here, without a branch. Each edge's pixels, their parents and their trees are fetched in turn.
  std::span<const Meeting> meetings(const Buffer<WeightedEdge>& sorted, Index first, Block& block) {
    constexpr Index ahead = 32;
    const Index size = std::min(std::ssize(block), sorted.size() - first);
    for (Index i = first; i < first + size; ++i) {
      if (i + 2 * ahead < sorted.size()) {
        const auto [later_p, later_q] = edges_.ends(sorted[i + 2 * ahead].edge);
        const auto [sooner_p, sooner_q] = edges_.ends(sorted[i + ahead].edge);
        __builtin_prefetch(&sets_.parent(later_p));
        __builtin_prefetch(&sets_.parent(later_q));
        __builtin_prefetch(&sets_.parent(sets_.parent(sooner_p)));
        __builtin_prefetch(&sets_.parent(sets_.parent(sooner_q)));
      }
      const auto [p, q] = edges_.ends(sorted[i].edge);
      const std::int32_t a = sets_.find(p);
      const std::int32_t b = sets_.find(q);
      __builtin_prefetch(&trees_[a]);
      __builtin_prefetch(&trees_[b]);
      block[i - first] = {a, b, sorted[i].weight()};
    }
    std::size_t count = 0;
    for (const Meeting meeting : std::span(block.data(), size)) {
      block[count] = meeting;
      count += int{meeting.a != meeting.b};
    }
    return {block.data(), count};
  }

  bool either_is_small(std::int32_t a, std::int32_t b) const {
    return std::min(trees_[a].area, trees_[b].area) < min_area_;
  }

  // Returns the one that is no longer a root.
  std::int32_t join(std::int32_t a, std::int32_t b, float weight) {
    const std::int32_t area = trees_[a].area + trees_[b].area;
    const std::int32_t swap = (a ^ b) & -int{trees_[a].area < trees_[b].area};  // Unpredictable.
    sets_.attach(b ^ swap, a ^ swap);
    trees_[a ^ swap] = {area, weight + scale_ / static_cast<float>(area)};
    return b ^ swap;
  }

  const PixelEdges& edges_;
  float scale_;
  Index min_area_;
  DisjointSets sets_;
  Buffer<Tree> trees_;
  std::vector<Buffer<Roots>> refused_;  // By band.
};

}  // namespace

Regions felzenszwalb(const Planes<float>& features, const FelzenszwalbOptions& options,
                     Context& context) {
  if (options.mask != nullptr) {
    require_same_shape(options.mask->grid(), "mask", features.grid(), "features");
  }
  const PixelEdges edges(features, options.mask, context);
  PixelForest forest(edges, options, context);
  for (const Band band : edges.bands(5)) forest.grow(band, context);
  forest.absorb_small_trees();
  return forest.number(features.grid(), options.mask, context);
}

}  // namespace kerf::regions
