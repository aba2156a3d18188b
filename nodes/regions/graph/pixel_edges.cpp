#include "nodes/regions/graph/pixel_edges.h"

#include <kerf/energy.h>

#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/regions/graph/pixel_edges.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::regions::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// The keys from each pixel of `row` to the one `dx` further along `other`.
void weigh_edges(const Planes<float>& features, Index row, Index other, Index dx,
                 PixelEdges::Key* HWY_RESTRICT keys) {
  const float* here = features.row(row);
  const float* there = features.row(other) + dx;
  const Index plane = features.plane_pitch();
  const Index channels = features.channels();
  for (Index x = 0, width = features.grid().width(); x < width; x += lanes()) {
    Floats sum = hn::Zero(f32);
    for (Index c = 0, i = x; c < channels; ++c, i += plane) {
      const Floats difference = hn::Sub(hn::Load(f32, here + i), hn::LoadU(f32, there + i));
      sum = hn::MulAdd(difference, difference, sum);
    }
    hn::Store(hn::BitCast(i32, hn::Sqrt(sum)), i32, keys + x);
  }
}

// For each byte, 4 times the positions of its set bits. With AVX2, Highway 1.0's own Compress
// copies such a table to the stack at every call.
inline constexpr auto set_bits_times_4 = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0, count = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][count++] = 4 * bit;
    }
  }
  return table;
}();

// Lists `first + 4 x` for each x whose key is in [low, high) and at which the owners differ.
Index select_edges(const PixelEdges::Key* keys, const std::int32_t* here, const std::int32_t* there,
                   Index size, int low, int high, std::uint32_t first, std::uint32_t* edges) {
  const hn::CappedTag<std::int32_t, 8> ints;
  const hn::Rebind<std::uint8_t, decltype(ints)> bytes;
  auto* to = reinterpret_cast<std::int32_t*>(edges);
  std::size_t count = 0;
  for (Index x = 0; x < size; x += hn::Lanes(ints)) {
    const auto key = hn::Load(ints, keys + x);
    const auto within =
        hn::AndNot(hn::Lt(key, hn::Set(ints, low)), hn::Lt(key, hn::Set(ints, high)));
    const auto wanted =
        hn::And(within, hn::Ne(hn::LoadU(ints, here + x), hn::LoadU(ints, there + x)));
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(ints, wanted, bits.data());
    const auto offsets = hn::PromoteTo(ints, hn::LoadU(bytes, set_bits_times_4[bits[0]].data()));
    hn::StoreU(hn::Add(offsets, hn::Set(ints, static_cast<int>(first + 4 * x))), ints, to + count);
    count += hn::CountTrue(ints, wanted);
  }
  return static_cast<Index>(count);
}

}  // namespace kerf::regions::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::regions {

HWY_EXPORT(weigh_edges);
HWY_EXPORT(select_edges);

namespace {

std::vector<Offset> edge_offsets(const Grid& grid) {
  if (grid.depth() > 1) return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  return {{1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {-1, 1, 0}};
}

void drop_masked_edges(const bool* here, const bool* there, Index size, PixelEdges::Key* keys) {
  const auto* a = reinterpret_cast<const std::uint8_t*>(here);
  const auto* b = reinterpret_cast<const std::uint8_t*>(there);
  for (Index x = 0; x < size; ++x) keys[x] = (a[x] & b[x]) != 0 ? keys[x] : PixelEdges::no_edge;
}

// A stable radix sort of edges whose keys are in [low, high). `visit_all(visit)` lists them.
template <class VisitAll>
Buffer<PixelEdges::Weighted> sorted_by_key(const VisitAll& visit_all, PixelEdges::Key low,
                                           PixelEdges::Key high, Context& context) {
  using Weighted = PixelEdges::Weighted;
  const int bits = std::bit_width(static_cast<std::uint32_t>(high - low));
  const int passes = bits > 24 ? 3 : 2;
  const int width = (bits + passes - 1) / passes;
  const auto digit = [=](Weighted item, int pass) {
    return (item.key - low) >> (pass * width) & ((1 << width) - 1);
  };
  std::vector<std::uint32_t> places(3 << width);
  const auto places_of = [&](int pass) { return std::span(&places[pass << width], 1 << width); };
  visit_all([=, counts = places.data()](Weighted item) {
    ++counts[digit(item, 0)];
    ++counts[(1 << width) + digit(item, 1)];
    if (passes > 2) ++counts[(2 << width) + digit(item, 2)];
  });
  std::uint32_t total = 0;
  for (int pass = 0; pass < passes; ++pass) {
    total = 0;
    for (std::uint32_t& count : places_of(pass)) total += std::exchange(count, total);
  }

  Buffer<Weighted> sorted(total, context);
  Buffer<Weighted> spare(total, context);
  const auto placer = [&](int pass) {
    return [=, to = sorted.data(), next = places_of(pass).data()](Weighted item) {
      to[next[digit(item, pass)]++] = item;
    };
  };
  visit_all(placer(0));
  for (int pass = 1; pass < passes; ++pass) {
    std::swap(sorted, spare);
    std::for_each(spare.begin(), spare.end(), placer(pass));
  }
  return sorted;
}

}  // namespace

PixelEdges::PixelEdges(const Planes<float>& features, const Mask* mask, Context& context)
    : grid_(features.grid()), pitch_(features.pitch()) {
  if (pixels() > Index{1} << 30) {
    throw Error(grid_.name("the image"), " is ", grid_.size_text(),
                ", but may have at most 2^30 pixels. Divide it into tiles.");
  }
  for_strips(grid_, context, [&](Strip strip) {
    features::require_finite(features, strip,
                             [&](Index i) { return mask == nullptr || strip.of(*mask)[i]; });
  });

  const std::vector<Offset> offsets = edge_offsets(grid_);
  const Index height = grid_.height();
  directions_ = std::ssize(offsets);
  keys_ = Buffer<Key>(directions_ * pixels(), context);
  for (Index d = 0; d < directions_; ++d) {
    steps_[d] = offsets[d].x + (offsets[d].y + offsets[d].z * height) * pitch_;
  }
  context.for_rows(grid_, [&](Index row) {
    for (Index d = 0; d < directions_; ++d) {
      const auto [dx, dy, dz] = offsets[d];
      const Index other = row + dy + dz * height;
      const bool inside = row % height + dy < height && other < grid_.rows();
      const Index end = inside ? std::max<Index>(0, grid_.width() - std::max(dx, 0)) : 0;
      Key* to = keys(row, d);
      if (end > 0) {
        HWY_DYNAMIC_DISPATCH(weigh_edges)(features, row, other, dx, to);
        if (mask != nullptr) drop_masked_edges(mask->row(row), mask->row(other) + dx, end, to);
        if (dx < 0) to[0] = no_edge;
      }
      std::fill(to + end, to + pitch_, no_edge);
    }
  });
}

std::vector<PixelEdges::Key> PixelEdges::quantiles(int count) const {
  std::vector<Key> sample;
  for (Index i = 0; i < keys_.size(); i += keys_.size() / 512 | 1) {
    if (keys_[i] != no_edge) sample.push_back(keys_[i]);
  }
  std::sort(sample.begin(), sample.end());
  std::vector<Key> found{0};
  for (int i = 1; i < count && !sample.empty(); ++i) {
    const Key key = sample[i * sample.size() / count];
    if (key > found.back()) found.push_back(key);
  }
  found.push_back(no_edge);
  return found;
}

Buffer<PixelEdges::Weighted> PixelEdges::between(const std::int32_t* owners, Key low, Key high,
                                                 Context& context) const {
  const Index grain = 4 * Context::row_grain(grid_);
  std::vector<Buffer<Edge>> found(grid_.rows() / grain + 1);
  context.parallel_for(grid_.rows(), grain, [&](Index begin, Index end) {
    const Buffer<Edge> room((end - begin) * pitch_ * directions_, context);
    Edge* last = room.data();
    for (Index row = begin; row < end; ++row) {
      const Index start = row * pitch_;
      for (Index d = 0; d < directions_; ++d) {
        if (start + steps_[d] + 1 >= pixels()) continue;  // There is no row to lead to.
        last += HWY_DYNAMIC_DISPATCH(select_edges)(keys(row, d), owners + start,
                                                   owners + start + steps_[d], pitch_, low, high,
                                                   4 * start + d, last);
      }
    }
    found[begin / grain] = Buffer<Edge>(last - room.data(), context);
    std::copy(room.data(), last, found[begin / grain].data());
  });

  const auto visit_all = [&found, all_keys = keys_.data(), plane = pixels()](const auto visit) {
    for (const Buffer<Edge>& some : found) {
      for (const Edge edge : some) visit({all_keys[edge % 4 * plane + edge / 4], edge});
    }
  };
  return sorted_by_key(visit_all, low, high, context);
}

}  // namespace kerf::regions
#endif
