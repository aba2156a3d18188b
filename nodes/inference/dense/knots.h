// A Gaussian of the distance of two pixels, by way of knots on a coarse grid. Along each axis,
//
//   exp(-(p - q)^2 / 2 width^2)  ~  sum_n  weight(p, n) * weight(q, n),
//
// where a pixel's weights on its four nearest knots are a Gaussian of half that variance. So the
// knots need no blur among themselves.
//
// A *group* is 4 x 4 knots of one layer along z, and takes one number for each: a `KnotVector`, in
// which knot (x, y) has the lane x % 4 + 4 * (y % 4). A *tile* is a rectangle of a slice whose
// pixels have the same knots. Those fill each lane once, though from up to four groups of a layer.
#pragma once

#include <kerf/grid.h>

namespace kerf::inference {

struct alignas(KERF_ALIGNMENT) KnotVector : std::array<float, 16> {};

// The pixels [begin, end) along an axis, which have the knots from `knot` on.
struct KnotSpan {
  Index begin;
  Index end;
  Index knot;

  Index size() const { return end - begin; }
};

struct KnotTile {
  KnotSpan x;
  KnotSpan y;
  KnotSpan z;
  Index first_pixel;  // Counting the pixels tile by tile.
};

class Knots {
 public:
  static constexpr Index longest_side = 45;  // Of a tile.

  // `width` is in pixels along the most finely spaced axis.
  Knots(const Grid& grid, double width);

  const Grid& grid() const { return grid_; }
  Index tiles() const { return std::ssize(spans_[0]) * std::ssize(spans_[1]) * grid_.depth(); }
  Index groups() const { return groups_[0] * groups_[1] * groups_[2]; }
  KnotTile tile(Index index) const;
  // For x and y. The product of a pixel's two is its weight in each lane.
  const KnotVector& weights(int axis, Index at) const { return weights_[axis][at]; }

  // One of the groups of a tile. `lanes` is 1 for the knots that the two have in common and else 0,
  // and `weight` is that of the group's layer.
  struct Link {
    Index group;
    const KnotVector* lanes;
    float weight;
  };
  class Links {
   public:
    void add(const Link& link) { links_[size_++] = link; }
    Index size() const { return size_; }
    const Link& operator[](Index i) const { return links_[i]; }

   private:
    std::array<Link, 16> links_;
    Index size_ = 0;
  };
  Links links(const KnotTile& tile) const;

  // The tiles with a link to a group.
  std::vector<Index> tiles_of_group(Index group) const;
  // All tiles, in lists. No two lists of one of the 8 phases have a group in common.
  std::vector<std::vector<Index>> lists_of_phase(int phase) const;

 private:
  using Corner = std::array<Index, 3>;
  // Those whose first knot lies in [low, high).
  std::vector<Index> tiles_between(const Corner& low, const Corner& high) const;

  Grid grid_;
  std::array<std::vector<KnotSpan>, 3> spans_;
  std::array<std::vector<KnotVector>, 3> weights_;
  Corner groups_{};
  // By the first knot modulo 4 along y and x, and then for the near and far groups along them.
  std::array<KnotVector, 64> lanes_{};
};

}  // namespace kerf::inference
