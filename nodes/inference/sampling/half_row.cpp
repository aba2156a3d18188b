#include "nodes/inference/sampling/half_row.h"

#include <cmath>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/inference/sampling/half_row.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::inference::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// In [0, 1), by hashing each pixel's place with the two halves of the key.
HWY_INLINE Floats site_uniforms(std::uint64_t key, Index x) {
  const hn::Rebind<std::uint32_t, FloatTag> u32;
  auto bits = hn::Add(hn::BitCast(u32, positions_from(x)), hn::Set(u32, key & 0xFFFFFFFF));
  bits = hn::Mul(bits, hn::Set(u32, 0x9E3779B1));
  bits = hn::Xor(hn::Xor(bits, hn::ShiftRight<16>(bits)), hn::Set(u32, key >> 32));
  bits = hn::Mul(bits, hn::Set(u32, 0x85EBCA6B));
  bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<13>(bits)), hn::Set(u32, 0xC2B2AE35));
  return hn::Mul(hn::ConvertTo(f32, hn::BitCast(i32, hn::ShiftRight<9>(bits))), splat(0x1p-23F));
}

// What each label would cost the pixels at x, in `local`.
HWY_INLINE void site_costs(const HalfRow& row, const HalfRowCosts& costs, Index x,
                           float* HWY_RESTRICT local) {
  using enum energy::LabelCosts::Kind;
  const int labels = costs.labels;
  const float* from = row.unary + x;
  Index pitch = row.pitch;
  const auto charge = [&](const auto& add) HWY_ATTR {
    Floats label = splat(0);
    for (int l = 0; l < labels; ++l, label = hn::Add(label, splat(1))) {
      hn::Store(add(hn::Load(f32, from + l * pitch), label, l), f32, local + l * lanes());
    }
    from = local;
    pitch = lanes();
  };
  if (row.neighbour_count == 0) charge([](Floats sum, Floats, int) HWY_ATTR { return sum; });
  for (int n = 0; n < row.neighbour_count; ++n) {
    const HalfRow::Neighbours& neighbours = row.neighbours[n];
    const Floats other = hn::LoadU(f32, neighbours.labels + x);
    const Floats weight = hn::LoadU(f32, neighbours.weights + x);
    const Floats slope = splat(costs.slope);
    const Floats cap = splat(costs.cap);
    if (costs.kind == potts) {
      const Floats penalty = hn::Mul(weight, cap);
      charge([&](Floats sum, Floats label, int) HWY_ATTR {
        return hn::IfThenElse(hn::Eq(label, other), sum, hn::Add(sum, penalty));
      });
    } else if (costs.kind == matrix) {
      const Index own_step = neighbours.are_origins ? 1 : labels;
      const Ints at =
          hn::Mul(hn::ConvertTo(i32, other), hn::Set(i32, neighbours.are_origins ? labels : 1));
      charge([&](Floats sum, Floats, int l) HWY_ATTR {
        return hn::MulAdd(hn::GatherIndex(f32, &costs.matrix[l * own_step], at), weight, sum);
      });
    } else {
      const bool squared = costs.kind == quadratic;
      charge([&](Floats sum, Floats label, int) HWY_ATTR {
        const Floats steps = hn::AbsDiff(label, other);
        const Floats cost = hn::Mul(steps, squared ? hn::Mul(steps, slope) : slope);
        return hn::MulAdd(hn::Min(cost, cap), weight, sum);
      });
    }
  }
}

HWY_INLINE Floats cheapest_site_label(const float* local, int labels, Floats own) {
  Least least{splat(HUGE_VALF), hn::Zero(i32)};
  Floats paid = splat(HUGE_VALF);
  for (int l = 0; l < labels; ++l) {
    const Floats cost = hn::Load(f32, local + l * lanes());
    least.offer(l, cost);
    paid = hn::IfThenElse(hn::Eq(own, splat(static_cast<float>(l))), cost, paid);
  }
  return hn::IfThenElse(hn::Lt(least.value, paid), hn::ConvertTo(f32, least.index), own);
}

// Turns the costs into odds, and returns their sum. Those of a forbidden label are exactly 0.
HWY_INLINE Floats site_odds(float* local, int labels, float rate) {
  Floats least = splat(HUGE_VALF);
  for (int l = 0; l < labels; ++l) least = hn::Min(least, hn::Load(f32, local + l * lanes()));
  Floats sum = splat(0);
  for (int l = 0; l < labels; ++l) {
    const Floats bits = hn::Mul(hn::Sub(least, hn::Load(f32, local + l * lanes())), splat(rate));
    const Lanes likely = hn::Gt(bits, splat(-64));
    const Floats odds = hn::IfThenElseZero(likely, exp2_of(bits));
    hn::Store(odds, f32, local + l * lanes());
    sum = hn::Add(sum, odds);
  }
  return sum;
}

void update_sites(const HalfRow& row, const HalfRowCosts& costs, const SiteSweep& sweep,
                  float* HWY_RESTRICT local) {
  const int labels = costs.labels;
  const auto rate =
      static_cast<float>(std::clamp(std::numbers::log2e / sweep.temperature, 1e-37, 1e37));
  const hn::CappedTag<double, KERF_ALIGNMENT / sizeof(double)> f64;
  const hn::Rebind<float, decltype(f64)> narrow;
  for (Index x = 0; x < row.size; x += lanes()) {
    // So many short runs defeat the processor's own prefetching.
    for (Index i = row.ahead + x; i < row.ahead + labels * row.pitch; i += row.pitch) {
      __builtin_prefetch(row.unary + i);
      if (sweep.tally) {
        __builtin_prefetch(row.tallies + i);
        __builtin_prefetch(row.tallies + i + lanes() / 2);
      }
    }
    site_costs(row, costs, x, local);
    if (sweep.temperature == 0) {
      const Floats own = hn::Load(f32, row.labels + x);
      hn::Store(cheapest_site_label(local, labels, own), f32, row.labels + x);
      continue;
    }
    const Floats sum = site_odds(local, labels, rate);
    const Floats drawn = hn::Mul(site_uniforms(sweep.key, x), sum);
    Floats below = splat(0);
    Floats label = splat(0);
    for (int l = 0; l + 1 < labels; ++l) {
      below = hn::Add(below, hn::Load(f32, local + l * lanes()));
      label = hn::Add(label, hn::IfThenElseZero(hn::Le(below, drawn), splat(1)));
    }
    hn::Store(label, f32, row.labels + x);

    const Floats scale = hn::Div(splat(1), sum);
    for (int l = 0; sweep.tally && l < labels; ++l) {
      float* shares = local + l * lanes();
      hn::Store(hn::Mul(hn::Load(f32, shares), scale), f32, shares);
      double* tallies = row.tallies + l * row.pitch + x;
      for (Index i = 0; i < lanes(); i += static_cast<Index>(hn::Lanes(f64))) {
        const auto share = hn::PromoteTo(f64, hn::Load(narrow, shares + i));
        hn::Store(hn::Add(hn::Load(f64, tallies + i), share), f64, tallies + i);
      }
    }
  }
}

}  // namespace kerf::inference::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::inference {

HWY_EXPORT(update_sites);

void update_half_row(const HalfRow& row, const HalfRowCosts& costs, const SiteSweep& sweep,
                     float* scratch) {
  HWY_DYNAMIC_DISPATCH(update_sites)(row, costs, sweep, scratch);
}

}  // namespace kerf::inference
#endif
