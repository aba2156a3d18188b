#include "nodes/inference/dense/knots.h"

#include <algorithm>
#include <cmath>

#include "nodes/features/blur.h"

namespace kerf::inference {
namespace {

constexpr double knot_step = 1.1;  // In widths.

// For a pixel that lies `at` steps along an axis, by the knot's number modulo 4. Their squares sum
// to 1, as the kernel does at a distance of 0.
std::array<double, 4> knot_weights(double at) {
  const auto first = static_cast<Index>(at);
  std::array<double, 4> weights{};
  double squares = 0;
  for (Index knot = first; knot < first + 4; ++knot) {
    const double distance = (at + 1 - knot) * knot_step;
    weights[knot % 4] = std::exp(-distance * distance);
    squares += weights[knot % 4] * weights[knot % 4];
  }
  for (double& weight : weights) weight /= std::sqrt(squares);
  return weights;
}

std::vector<KnotSpan> knot_spans(Index length, double step, Index longest) {
  std::vector<KnotSpan> spans;
  for (Index begin = 0, end = 0; begin < length; begin = end) {
    const auto knot = static_cast<Index>(begin / step);
    while (end < length && static_cast<Index>(end / step) == knot) ++end;
    const Index size = end - begin;
    const Index parts = (size + longest - 1) / longest;
    for (Index i = 0; i < parts; ++i) {
      spans.push_back({begin + size * i / parts, begin + size * (i + 1) / parts, knot});
    }
  }
  return spans;
}

}  // namespace

Knots::Knots(const Grid& grid, double width) : grid_(grid) {
  const Corner extent = grid.extent();
  const features::PerAxis widths = features::in_pixels(width, grid);
  for (int axis = 0; axis < 3; ++axis) {
    const double step = std::max(knot_step * widths[axis], 0.25);  // By then no knot is shared.
    spans_[axis] = knot_spans(extent[axis], step, axis == 2 ? 1 : longest_side);
    const Index knots = spans_[axis].back().knot + 4;
    groups_[axis] = axis < 2 ? (knots + 3) / 4 : grid.depth() > 1 ? knots : 1;
    for (Index at = 0; at < extent[axis]; ++at) {
      const std::array<double, 4> four = knot_weights(at / step);
      KnotVector& lanes = weights_[axis].emplace_back();
      for (int i = 0; i < 16; ++i) lanes[i] = static_cast<float>(four[axis == 1 ? i / 4 : i % 4]);
    }
  }
  for (int i = 0; i < 64; ++i) {
    for (int lane = 0; lane < 16; ++lane) {
      const int far = (lane / 4 < i / 16 ? 2 : 0) + (lane % 4 < i / 4 % 4 ? 1 : 0);
      lanes_[i][lane] = far == i % 4 ? 1 : 0;
    }
  }
}

KnotTile Knots::tile(Index index) const {
  const Index row = index / std::ssize(spans_[0]);
  const KnotSpan& x = spans_[0][index % spans_[0].size()];
  const KnotSpan& y = spans_[1][row % spans_[1].size()];
  const KnotSpan& z = spans_[2][row / spans_[1].size()];
  const Index above = (z.begin * grid_.height() + y.begin) * grid_.width();
  return {x, y, z, above + x.begin * y.size()};
}

Knots::Links Knots::links(const KnotTile& tile) const {
  const Index x = tile.x.knot;
  const Index y = tile.y.knot;
  const bool flat = grid_.depth() == 1;
  Links links;
  for (Index layer = tile.z.knot; layer < tile.z.knot + (flat ? 1 : 4); ++layer) {
    for (Index j = 0; j < (y % 4 == 0 ? 1 : 2); ++j) {
      for (Index i = 0; i < (x % 4 == 0 ? 1 : 2); ++i) {
        links.add({(layer * groups_[1] + y / 4 + j) * groups_[0] + x / 4 + i,
                   &lanes_[y % 4 * 16 + x % 4 * 4 + 2 * j + i],
                   flat ? 1 : weights_[2][tile.z.begin][layer % 4]});
      }
    }
  }
  return links;
}

std::vector<Index> Knots::tiles_between(const Corner& low, const Corner& high) const {
  const auto span_at = [&](int axis, const Corner& corner) -> Index {
    return std::ranges::lower_bound(spans_[axis], corner[axis], {}, &KnotSpan::knot) -
           spans_[axis].begin();
  };
  const Corner begin{span_at(0, low), span_at(1, low), span_at(2, low)};
  const Corner end{span_at(0, high), span_at(1, high), span_at(2, high)};
  std::vector<Index> found;
  for (Index k = begin[2]; k < end[2]; ++k) {
    for (Index j = begin[1]; j < end[1]; ++j) {
      for (Index i = begin[0]; i < end[0]; ++i) {
        found.push_back((k * std::ssize(spans_[1]) + j) * std::ssize(spans_[0]) + i);
      }
    }
  }
  return found;
}

std::vector<Index> Knots::tiles_of_group(Index group) const {
  const Index x = 4 * (group % groups_[0]);
  const Index y = 4 * (group / groups_[0] % groups_[1]);
  const Index z = group / groups_[0] / groups_[1];
  return tiles_between({x - 3, y - 3, z - 3}, {x + 4, y + 4, z + 1});
}

std::vector<std::vector<Index>> Knots::lists_of_phase(int phase) const {
  const auto start = [&](int axis) -> Index { return (phase >> axis & 1) == 0 ? 0 : 4; };
  std::vector<std::vector<Index>> lists;
  for (Index z = start(2); z <= spans_[2].back().knot; z += 8) {
    for (Index y = start(1); y <= spans_[1].back().knot; y += 8) {
      for (Index x = start(0); x <= spans_[0].back().knot; x += 8) {
        lists.push_back(tiles_between({x, y, z}, {x + 4, y + 4, z + 4}));
      }
    }
  }
  return lists;
}

}  // namespace kerf::inference
