#include "nodes/regions/graph/pixel_edges.h"

#include <kerf/random.h>

#include <cmath>

#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/regions/graph/pixel_edges.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/bits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::regions::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// Of at most a strip of edges. That at x is called `first` + 4 x. Returns the end of the list.
template <int Count>
WeightedEdge* list_edges_in(const Planes<float>& features, const Mask* mask,
                            const std::int32_t* owners, EdgeRow edges, Band band,
                            std::uint32_t first, WeightedEdge* to) {
  const Channels<Count> here(features, {edges.row, 0, 0});
  const Channels<Count> there(features, {edges.other, edges.dx, 0});
  const std::int32_t* owners_here = owners + edges.row * features.pitch();
  const std::int32_t* owners_there = owners + edges.other * features.pitch() + edges.dx;
  const bool* set_here = mask != nullptr ? mask->row(edges.row) : nullptr;
  const bool* set_there = mask != nullptr ? mask->row(edges.other) + edges.dx : nullptr;
  StripBuffer<float> squares;
  const Ints end = hn::Set(i32, static_cast<std::int32_t>(edges.end));
  Ints xs = positions_from(edges.begin);
  for (Index x = edges.begin; x < edges.end;
       x += lanes(), xs = hn::Add(xs, hn::Set(i32, lanes()))) {
    const auto within = hn::Eq(hn::LoadU(i32, owners_here + x), hn::LoadU(i32, owners_there + x));
    Lanes wanted = hn::RebindMask(f32, hn::AndNot(within, hn::Lt(xs, end)));
    if (mask != nullptr)
      wanted = hn::And(wanted, hn::And(set_at(set_here, x), set_at(set_there, x)));
    Floats sum = hn::Zero(f32);
    for (int c = Count == 0 && hn::AllFalse(f32, wanted) ? here.count() : 0; c < here.count();
         ++c) {
      const Floats difference = hn::Sub(here.at(x, c), there.at(x, c));
      sum = hn::MulAdd(difference, difference, sum);
    }
    hn::Store(hn::IfThenElse(wanted, sum, splat(-1)), f32, &squares[x - edges.begin]);
  }
  // In the loop above, loads would wait for these stores, whose places are known so late.
  StripBuffer<float> chosen;
  StripBuffer<std::int32_t> places;
  Index count = 0;
  for (Index i = 0; i < edges.end - edges.begin; i += lanes()) {
    const Floats square = hn::Load(f32, &squares[i]);
    const Lanes wanted = hn::And(hn::Ge(square, splat(band.low)), hn::Lt(square, splat(band.high)));
    store_chosen(square, wanted, &chosen[count]);
    store_chosen(positions_from(edges.begin + i), wanted, &places[count]);
    count += count_of(wanted);
  }
  for (Index i = 0; i < count; ++i) {
    to[i] = {std::bit_cast<std::int32_t>(std::sqrt(chosen[i])),
             first + 4 * static_cast<std::uint32_t>(places[i])};
  }
  return to + count;
}

WeightedEdge* list_edges(const Planes<float>& features, const Mask* mask,
                         const std::int32_t* owners, EdgeRow edges, Band band, std::uint32_t first,
                         WeightedEdge* to) {
  const auto list = features.channels() == 3   ? list_edges_in<3>
                    : features.channels() == 1 ? list_edges_in<1>
                                               : list_edges_in<0>;
  for (const Index end = edges.end; edges.begin < end; edges.begin = edges.end) {
    edges.end = std::min(end, edges.begin + Strip::max_size);
    to = list(features, mask, owners, edges, band, first, to);
  }
  return to;
}

}  // namespace kerf::regions::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace kerf::regions {

HWY_EXPORT(list_edges);

namespace {

// Several squares round to one root. In one band, their edges stay in the order of the scan.
float first_of_equal_weight(float square) {
  while (square > 0 && std::sqrt(std::nextafter(square, 0.0F)) == std::sqrt(square)) {
    square = std::nextafter(square, 0.0F);
  }
  return square;
}

}  // namespace

PixelEdges::PixelEdges(const Planes<float>& features, const Mask* mask, Context& context)
    : features_(features), mask_(mask), offsets_{{1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {-1, 1, 0}} {
  const Grid& grid = features.grid();
  if (pixels() > Index{1} << 30) {
    throw Error(grid.name("the image"), " is ", grid.size_text(),
                ", but may have at most 2^30 pixels. Divide it into tiles.");
  }
  features::require_finite(features, mask, context);
  if (grid.depth() > 1) offsets_ = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (int d = 0; const auto [dx, dy, dz] : offsets_)
    steps_[d++] = dx + (dy + dz * grid.height()) * pitch();
}

EdgeRow PixelEdges::edges_from(Index row, Index direction) const {
  const Grid& grid = features_.grid();
  const auto [dx, dy, dz] = offsets_[direction];
  const Index other = row + dy + dz * grid.height();
  const bool inside = row % grid.height() + dy < grid.height() && other < grid.rows();
  return {row, other, dx, std::max(-dx, 0), inside ? grid.width() - std::max(dx, 0) : 0};
}

std::vector<Band> PixelEdges::bands(int count) const {
  constexpr std::size_t samples = 512;
  const Grid& grid = features_.grid();
  std::vector<float> squares;
  Random random(0);
  // Under a small mask most draws miss.
  for (Index i = 0; i < grid.size() / 8 && squares.size() < samples; ++i) {
    const auto [row, other, dx, begin, end] =
        edges_from(random.below(grid.rows()), i % std::ssize(offsets_));
    const Index x = random.below(grid.width());
    if (x < begin || x >= end) continue;
    if (mask_ != nullptr && !(mask_->at(x, row) && mask_->at(x + dx, other))) continue;
    float& sum = squares.emplace_back();
    for (int c = 0; c < features_.channels(); ++c) {
      const float difference = features_.at(x, row, c) - features_.at(x + dx, other, c);
      sum += difference * difference;
    }
  }
  std::sort(squares.begin(), squares.end());
  std::vector<Band> found{{0, HUGE_VALF}};
  for (int i = 1; i < count && !squares.empty(); ++i) {
    const float cut = first_of_equal_weight(squares[i * squares.size() / count]);
    if (cut > found.back().low) found.push_back({cut, std::exchange(found.back().high, cut)});
  }
  return found;
}

Buffer<WeightedEdge> PixelEdges::in_band(Band band, const std::int32_t* owners,
                                         Context& context) const {
  const Grid& grid = features_.grid();
  const Index grain = 4 * Context::row_grain(grid);
  std::vector<Buffer<WeightedEdge>> found(grid.rows() / grain + 1);
  context.parallel_for(grid.rows(), grain, [&](Index begin, Index end) {
    const Buffer<WeightedEdge> room((end - begin) * pitch() * std::ssize(offsets_), context);
    WeightedEdge* last = room.data();
    for (Index row = begin; row < end; ++row) {
      for (Index d = 0; d < std::ssize(offsets_); ++d) {
        last = HWY_DYNAMIC_DISPATCH(list_edges)(features_, mask_, owners, edges_from(row, d), band,
                                                4 * row * pitch() + d, last);
      }
    }
    found[begin / grain] = Buffer<WeightedEdge>(last - room.data(), context);
    std::copy(room.data(), last, found[begin / grain].data());
  });
  return sorted_by_weight(found, std::sqrt(band.low), std::sqrt(band.high), context);
}

}  // namespace kerf::regions

#endif
