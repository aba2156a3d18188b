#include "nodes/regions/graph/graph_boundaries.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "nodes/features/finite.h"
#include "nodes/features/spacing.h"
#include "nodes/regions/graph/nearest_pixel.h"

namespace kerf::regions {
namespace {

// Sums over the pieces of boundary in some rows.
struct BoundaryPieces {
  std::vector<std::pair<std::int32_t, std::int32_t>> regions;  // The lower first.
  std::vector<double> sums;  // For each piece: its length, then each cue times that.
};

class BoundaryWalker {
 public:
  BoundaryWalker(const Parts& parts, const std::vector<Planes<float>>& cues)
      : parts_(parts), cues_(cues) {
    for (const Planes<float>& cue : cues) {
      nearest_.emplace_back(parts.runs.grid(), cue.grid(), "cues");
      terms_ += cue.channels();
    }
  }

  Index terms() const { return terms_; }

  BoundaryPieces in_rows(Index begin, Index end) const {
    const Runs& runs = parts_.runs;
    const Index height = runs.grid().height();
    const auto [side_x, side_y, side_z] = features::relative_spacing(runs.grid());
    BoundaryPieces pieces;
    const auto across = [&](Index row, Index other, double face) {
      Index x = 0;
      runs.contacts<false>(row, other, [&](std::int32_t a, std::int32_t b, std::int32_t size) {
        add(a, b, {row, x, size}, {other, x, size}, face, pieces);
        x += size;
      });
    };
    for (Index row = begin; row < end; ++row) {
      for (std::int32_t run = runs.first(row); run + 1 < runs.first(row + 1); ++run) {
        const Index x = runs.end(run);
        add(run, run + 1, {row, x - 1, 1}, {row, x, 1}, side_y * side_z, pieces);
      }
      if (row % height > 0) across(row, row - 1, side_x * side_z);
      if (row >= height) across(row, row - height, side_x * side_y);
    }
    return pieces;
  }

 private:
  void add(std::int32_t run_a, std::int32_t run_b, Strip side_a, Strip side_b, double face,
           BoundaryPieces& pieces) const {
    const auto [a, b] = std::minmax(parts_.of_run[run_a], parts_.of_run[run_b]);
    if (a == b || a == 0) return;
    pieces.regions.emplace_back(a - 1, b - 1);
    pieces.sums.push_back(face * side_a.size);
    for (std::size_t i = 0; i < cues_.size(); ++i) {
      for (int c = 0; c < cues_[i].channels(); ++c) {
        pieces.sums.push_back(face / 2 * (sum_along(side_a, i, c) + sum_along(side_b, i, c)));
      }
    }
  }

  double sum_along(Strip strip, std::size_t cue, int channel) const {
    const Index row = nearest_[cue].row(strip.row);
    const float* values = cues_[cue].row(row, channel);
    double sum = 0;
    for (Index i = 0; i < strip.size; ++i) {
      const Index x = nearest_[cue].x(strip.x + i);
      if (!(values[x] >= 0 && values[x] < HUGE_VALF)) {
        throw Error("cue ", cue, " is ", values[x], " at ",
                    features::place(cues_[cue].grid(), row, x),
                    ", but must be finite and at least 0.");
      }
      sum += values[x];
    }
    return sum;
  }

  const Parts& parts_;
  const std::vector<Planes<float>>& cues_;
  std::vector<NearestPixel> nearest_;
  Index terms_ = 1;
};

}  // namespace

void measure_boundaries(const Parts& parts, const std::vector<Planes<float>>& cues,
                        RegionGraph& graph, Context& context) {
  const Grid& grid = parts.runs.grid();
  const BoundaryWalker walker(parts, cues);
  const Index grain = Context::row_grain(grid);
  std::vector<BoundaryPieces> found(grid.rows() / grain + 1);
  context.parallel_for(grid.rows(), grain, [&](Index begin, Index end) {
    found[begin / grain] = walker.in_rows(begin, end);
  });

  // Groups the pieces by their lower region, and then sorts each group by the other.
  struct Piece {
    std::int32_t other;
    const double* sums;
  };
  std::vector<Index> first(parts.count + 2);
  for (const BoundaryPieces& some : found) {
    for (const auto& [lower, higher] : some.regions) ++first[lower + 2];
  }
  std::partial_sum(first.begin(), first.end(), first.begin());
  const Buffer<Piece> pieces(first.back(), context);
  for (const BoundaryPieces& some : found) {
    for (std::size_t i = 0; i < some.regions.size(); ++i) {
      const auto [lower, higher] = some.regions[i];
      pieces[first[lower + 1]++] = {higher, &some.sums[i * walker.terms()]};
    }
  }
  const auto pieces_of = [&](Index a) {
    return std::span(pieces.data() + first[a], pieces.data() + first[a + 1]);
  };
  std::vector<std::pair<std::int32_t, std::int32_t>> pairs;
  std::vector<Index> slot(parts.count, -1);
  for (std::int32_t a = 0; a < parts.count; ++a) {
    const Index start = std::ssize(pairs);
    for (const Piece& piece : pieces_of(a)) {
      if (std::exchange(slot[piece.other], a) != a) pairs.emplace_back(a, piece.other);
    }
    std::sort(pairs.begin() + start, pairs.end());
  }

  const Index count = std::ssize(pairs);
  graph.edges = {count, 2, context};
  graph.lengths = {count, 1, context};
  graph.cues = {count, walker.terms() - 1, context};
  for (Index a = 0, e = 0; a < parts.count; ++a) {
    for (; e < count && pairs[e].first == a; ++e) slot[pairs[e].second] = e;
    for (const Piece& piece : pieces_of(a)) {
      const Index edge = slot[piece.other];
      graph.lengths[edge][0] += piece.sums[0];
      for (Index c = 1; c < walker.terms(); ++c) graph.cues[edge][c - 1] += piece.sums[c];
    }
  }
  for (Index e = 0; e < count; ++e) {
    std::tie(graph.edges[e][0], graph.edges[e][1]) = pairs[e];
    for (double& sum : graph.cues[e]) sum /= graph.length(e);
  }
}

}  // namespace kerf::regions
