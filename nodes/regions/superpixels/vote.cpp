#include "nodes/regions/superpixels/vote.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/regions/superpixels/vote.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::regions::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// The row above, a row itself and the row below.
struct ThreeRows {
  std::array<const std::int32_t*, 3> labels;
  std::array<const float*, 3> features;
  Index width;
  Index channels;
  Index plane;
};

// Each neighbour's row and step along x. Only the first three are candidates.
constexpr std::array<std::array<int, 2>, 8> voters{
    {{0, 0}, {1, -1}, {1, 1}, {2, 0}, {0, -1}, {0, 1}, {2, -1}, {2, 1}}};

template <int Count, std::size_t... I>
HWY_INLINE Ints elect(const ThreeRows& rows, Index x, Floats full_vote, std::index_sequence<I...>) {
  const Ints own = hn::Load(i32, rows.labels[1] + x);
  const std::array in_row{hn::Gt(positions_from(x), hn::Zero(i32)), hn::Eq(own, own),
                          hn::Lt(positions_from(x + 1), hn::Set(i32, rows.width))};
  const std::array<Ints, 8> labels{hn::IfThenElseZero(
      in_row[1 + voters[I][1]], hn::LoadU(i32, rows.labels[voters[I][0]] + x + voters[I][1]))...};
  if (hn::AllTrue(i32, hn::And(hn::And(hn::Eq(own, labels[0]), hn::Eq(own, labels[3])),
                               hn::And(hn::Eq(own, labels[1]), hn::Eq(own, labels[2]))))) {
    return own;
  }

  std::array<Floats, 8> votes{(static_cast<void>(I), full_vote)...};
  for (Index c = 0; c < (Count > 0 ? Count : rows.channels); ++c) {
    const Index at = c * rows.plane + x;
    const Floats middle = hn::Load(f32, rows.features[1] + at);
    const std::array<Floats, 8> differences{
        hn::Sub(hn::LoadU(f32, rows.features[voters[I][0]] + at + voters[I][1]), middle)...};
    votes = {hn::NegMulAdd(differences[I], differences[I], votes[I])...};
  }
  votes = {hn::Max(votes[I], hn::Zero(f32))...};

  const auto support = [&](Ints candidate) HWY_ATTR {
    const std::array<Floats, 8> v{
        hn::IfThenElseZero(hn::RebindMask(f32, hn::Eq(labels[I], candidate)), votes[I])...};
    return hn::Add(hn::Add(hn::Add(v[0], v[1]), hn::Add(v[2], v[3])),
                   hn::Add(hn::Add(v[4], v[5]), hn::Add(v[6], v[7])));
  };
  Ints best = own;
  // Loyalty keeps a ragged edge from swapping its pixels back and forth.
  Floats most = hn::Mul(support(own), splat(1.2F));
  for (int i = 0; i < 3; ++i) {
    const Floats sum = hn::IfThenZeroElse(hn::RebindMask(f32, hn::Eq(labels[i], hn::Zero(i32))),
                                          support(labels[i]));
    best = hn::IfThenElse(hn::RebindMask(i32, hn::Gt(sum, most)), labels[i], best);
    most = hn::Max(sum, most);
  }
  return hn::IfThenZeroElse(hn::Eq(own, hn::Zero(i32)), best);
}

template <int Count>
void vote_with(ThreeRows rows, float range, std::int32_t* HWY_RESTRICT to) {
  for (Index x = 0; x < rows.width; x += lanes()) {
    hn::Store(elect<Count>(rows, x, splat(range * range), std::make_index_sequence<8>()), i32,
              to + x);
  }
}

// Each row hears the new labels of the one above it, which removes more specks than the old would.
void vote_in_rows(const Labels& labels, const Planes<float>& features, float range, Index begin,
                  Index end, Labels& out) {
  const Grid& grid = labels.grid();
  const auto vote_in_row = features.channels() == 3 ? vote_with<3> : vote_with<0>;
  for (Index row = begin; row < end; ++row) {
    const Index y = row % grid.height();
    const Index above = y > 0 ? row - 1 : row;
    const Index below = y + 1 < grid.height() ? row + 1 : row;
    const Labels& newest = y > 0 && row > begin ? out : labels;
    vote_in_row({{newest.row(above), labels.row(row), labels.row(below)},
                 {features.row(above), features.row(row), features.row(below)},
                 grid.width(),
                 features.channels(),
                 features.plane_pitch()},
                range, out.row(row));
  }
}

}  // namespace kerf::regions::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::regions {

HWY_EXPORT(vote_in_rows);

Labels vote(const Labels& labels, const Planes<float>& features, float range, Context& context) {
  const Grid& grid = labels.grid();
  Labels out(grid, context);
  const Index grain = std::max<Index>(16, Context::row_grain(grid));
  context.parallel_for(grid.rows(), grain, [&](Index begin, Index end) {
    HWY_DYNAMIC_DISPATCH(vote_in_rows)(labels, features, range, begin, end, out);
  });
  return out;
}

}  // namespace kerf::regions
#endif
