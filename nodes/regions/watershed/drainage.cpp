#include "nodes/regions/watershed/drainage.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/regions/watershed/drainage.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/bits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::regions::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

void link_row(const Terrain& terrain, Index row, std::int32_t* links) {
  const float* heights = terrain.heights();
  const std::span<const Terrain::Neighbour> neighbours = terrain.neighbours();
  for (Index at = terrain.start(row), end = at + terrain.grid().width(); at < end; at += lanes()) {
    const Floats height = hn::Load(f32, heights + at);
    const auto open = hn::RebindMask(i32, hn::Lt(hn::Abs(height), splat(Terrain::wall)));
    const auto is_sink = hn::RebindMask(i32, hn::Eq(height, splat(Terrain::sink)));
    Ints link = hn::Set(i32, ~0);
    if (!hn::AllFalse(i32, is_sink))
      link = hn::IfThenElse(is_sink, hn::Load(i32, links + at), link);
    if (!hn::AllFalse(i32, open)) {
      Least steepest{hn::Zero(f32), hn::Zero(i32)};
      for (const auto [offset, nearness] : neighbours) {
        const Floats rise = hn::Sub(hn::LoadU(f32, heights + at + offset), height);
        steepest.offer(offset, hn::Mul(rise, splat(nearness)));
      }
      link = hn::IfThenElse(open, hn::Add(positions_from(at), steepest.index), link);
    }
    hn::Store(link, i32, links + at);
  }
}

// The offset to the nearest neighbour that is as high and that `allowed(offset)`, or else 0.
template <class Allowed>
HWY_INLINE Ints level_neighbour(const Terrain& terrain, Index at, const Allowed& allowed) {
  const float* heights = terrain.heights() + at;
  Ints found = hn::Zero(i32);
  for (std::size_t i = terrain.neighbours().size(); i-- > 0;) {
    const std::int32_t offset = terrain.neighbours()[i].offset;
    const Lanes level = hn::Eq(hn::LoadU(f32, heights + offset), hn::Load(f32, heights));
    found = hn::IfThenElse(hn::And(hn::RebindMask(i32, level), allowed(offset)),
                           hn::Set(i32, offset), found);
  }
  return found;
}

void exits_in_row(const Terrain& terrain, Index row, const std::int32_t* links,
                  std::vector<Exit>& exits) {
  HWY_ALIGN_MAX std::array<std::int32_t, Terrain::block> offsets;
  for (Index at = terrain.start(row), end = at + terrain.grid().width(); at < end; at += lanes()) {
    const auto flat = hn::Eq(hn::Load(i32, links + at), positions_from(at));
    if (hn::AllFalse(i32, flat)) continue;
    const Ints exit = level_neighbour(terrain, at, [&](Index offset) HWY_ATTR {
      return hn::Ne(hn::LoadU(i32, links + at + offset), positions_from(at + offset));
    });
    hn::Store(exit, i32, offsets.data());
    std::uint64_t found = bits_of(i32, hn::And(flat, hn::Ne(exit, hn::Zero(i32))));
    while (found != 0) {
      const auto from = static_cast<std::int32_t>(at + pop_lowest(found));
      exits.push_back({from, from + offsets[from - at]});
    }
  }
}

void link_row_backward(const Terrain& terrain, Index row, std::int32_t* links,
                       std::vector<std::int32_t>& pits) {
  for (Index at = terrain.start(row), end = at + terrain.grid().width(); at < end; at += lanes()) {
    const Ints link = hn::Load(i32, links + at);
    const auto flat = hn::Eq(link, positions_from(at));
    if (hn::AllFalse(i32, flat)) continue;
    const Ints back = level_neighbour(terrain, at, [](std::int32_t offset) HWY_ATTR {
      return hn::Lt(hn::Set(i32, offset), hn::Zero(i32));
    });
    hn::Store(hn::Add(link, hn::IfThenElseZero(flat, back)), i32, links + at);
    std::uint64_t found = bits_of(i32, hn::And(flat, hn::Eq(back, hn::Zero(i32))));
    while (found != 0) pits.push_back(at + pop_lowest(found));
  }
}

// Their order settles ties, so it goes by blocks and not by the width of a vector.
Index passes_in_row(const Terrain& terrain, Index row, const std::int32_t* links,
                    std::int32_t seeded, Pass* HWY_RESTRICT to) {
  const float* heights = terrain.heights();
  const Ints outside = hn::Set(i32, ~0);
  Index count = 0;
  for (Index at = terrain.start(row), end = at + terrain.grid().width(); at < end;
       at += Terrain::block) {
    Ints least = outside;
    for (Index i = 0; i < Terrain::block; i += lanes())
      least = hn::Min(least, hn::Load(i32, links + at + i));
    if (hn::AllTrue(i32, hn::Eq(least, outside))) continue;
    for (const Index offset : terrain.later_neighbours()) {
      std::uint64_t found = 0;
      for (Index i = 0; i < Terrain::block; i += lanes()) {
        const Ints a = hn::Load(i32, links + at + i);
        const Ints b = hn::LoadU(i32, links + at + i + offset);
        found |= bits_of(i32, hn::And(hn::And(hn::Ne(a, b), hn::Lt(hn::Max(a, b), outside)),
                                      hn::Lt(hn::Min(a, b), hn::Set(i32, ~seeded))))
                 << i;
      }
      count += std::popcount(found);
      while (to != nullptr && found != 0) {
        const Index p = at + pop_lowest(found);
        *to++ = {~links[p], ~links[p + offset], std::max(heights[p], heights[p + offset])};
      }
    }
  }
  return count;
}

void look_up_row(const std::int32_t* links, Index width, const std::int32_t* of_basin,
                 std::int32_t* to) {
  for (Index x = 0; x < width; x += lanes()) {
    const Ints link = hn::Load(i32, links + x);
    const bool same = hn::AllTrue(i32, hn::Eq(link, hn::Set(i32, links[x])));
    hn::Store(
        same ? hn::Set(i32, of_basin[~links[x]]) : hn::GatherIndex(i32, of_basin, hn::Not(link)),
        i32, to + x);
  }
}

}  // namespace kerf::regions::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::regions {

HWY_EXPORT(link_row);
HWY_EXPORT(exits_in_row);
HWY_EXPORT(link_row_backward);
HWY_EXPORT(passes_in_row);
HWY_EXPORT(look_up_row);

void link_downhill(const Terrain& terrain, Index row, std::int32_t* links) {
  HWY_DYNAMIC_DISPATCH(link_row)(terrain, row, links);
}

void find_exits(const Terrain& terrain, Index row, const std::int32_t* links,
                std::vector<Exit>& exits) {
  HWY_DYNAMIC_DISPATCH(exits_in_row)(terrain, row, links, exits);
}

void link_backward(const Terrain& terrain, Index row, std::int32_t* links,
                   std::vector<std::int32_t>& pits) {
  HWY_DYNAMIC_DISPATCH(link_row_backward)(terrain, row, links, pits);
}

Index find_passes(const Terrain& terrain, Index row, const std::int32_t* links, std::int32_t seeded,
                  Pass* to) {
  return HWY_DYNAMIC_DISPATCH(passes_in_row)(terrain, row, links, seeded, to);
}

void look_up(const std::int32_t* links, Index width, const std::int32_t* of_basin,
             std::int32_t* to) {
  HWY_DYNAMIC_DISPATCH(look_up_row)(links, width, of_basin, to);
}

}  // namespace kerf::regions
#endif
