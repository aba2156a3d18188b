#include "nodes/features/steering.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/features/steering.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::features::HWY_NAMESPACE {

// GCC would load the vector again for each use, and these loads are what limits the speed.
HWY_INLINE Floats load_once(const float* from) {
  Floats values = hn::LoadU(f32, from);
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
  asm("" : "+v"(values.raw));
#endif
  return values;
}

// One line's sums for the orders 0, 1 and 2. The compiler drops those that nobody reads.
struct Derivatives {
  HWY_INLINE void start(const float* middle, const std::array<Taps, 3>& taps) {
    const Floats value = hn::LoadU(f32, middle);
    order = {hn::Mul(value, splat(taps[0].weights[0])), hn::Zero(f32),
             hn::Mul(value, splat(taps[2].weights[0]))};
  }
  HWY_INLINE void add(const float* ahead, const float* behind, const std::array<Taps, 3>& taps,
                      Index k) {
    const Floats a = load_once(ahead);
    const Floats b = load_once(behind);
    const Floats sum = hn::Add(a, b);
    order[0] = hn::MulAdd(sum, splat(taps[0].weights[k]), order[0]);
    order[1] = hn::MulAdd(hn::Sub(a, b), splat(taps[1].weights[k]), order[1]);
    order[2] = hn::MulAdd(sum, splat(taps[2].weights[k]), order[2]);
  }

  std::array<Floats, 3> order;
};

// The lines hold the orders along y that go with order 0 along z, then with 1, then with 2.
constexpr int line_of(int y, int z) { return y + z * (7 - z) / 2; }

// Two vectors at a time hide the latency of the sums. A line has room for the second.
void pass_along_y(StripLines::Rows rows, const std::array<Taps, 3>& taps, int z,
                  StripLines& lines) {
  const Index reach = taps[0].reach();
  for (Index x = 0; x < rows.size; x += 2 * lanes()) {
    std::array<Derivatives, 2> sums;
    for (int i = 0; i < 2; ++i) sums[i].start(*rows.middle + x + i * lanes(), taps);
    for (Index k = 1; k <= reach; ++k) {
      for (int i = 0; i < 2; ++i) {
        sums[i].add(rows.middle[k] + x + i * lanes(), rows.middle[-k] + x + i * lanes(), taps, k);
      }
    }
    for (int y = 0; y < 3; ++y) {
      for (int i = 0; i < 2 && y + z < 3; ++i) {
        hn::Store(sums[i].order[y], f32, lines.target(line_of(y, z)) + x + i * lanes());
      }
    }
  }
  for (int y = 0; y + z < 3; ++y) lines.reflect(line_of(y, z));
}

template <int Count, class Sums, class Bases>
HWY_INLINE Floats steered(const Sums& sums, const Bases& bases, const float* weights) {
  Floats response = hn::Zero(f32);
  HWY_UNROLL(6)
  for (int i = 0; i < Count; ++i) {
    const Floats basis = sums[line_of(bases[i][1], bases[i][2])].order[bases[i][0]];
    response = hn::MulAdd(basis, splat(weights[i]), response);
  }
  return response;
}

template <int Rank>
void pass_along_x(const Octave& octave, StripLines& lines, Index size, float* to,
                  Index plane_pitch) {
  constexpr int count = Rank * (Rank + 1) / 2;  // Of lines, and of bases for bars.
  const std::array<Taps, 3>& taps = octave.taps[0];
  const Index reach = taps[0].reach();
  const Index directions = std::ssize(octave.edges);
  const Index pitch = lines.line(1) - lines.line(0);
  for (Index x = 0; x < size; x += lanes()) {
    const float* first = lines.line(0) + x;
    std::array<Derivatives, count> sums;
    HWY_UNROLL(6)
    for (int i = 0; i < count; ++i) sums[i].start(first + i * pitch, taps);
    for (Index k = 1; k <= reach; ++k) {
      HWY_UNROLL(6)
      for (int i = 0; i < count; ++i)
        sums[i].add(first + i * pitch + k, first + i * pitch - k, taps, k);
    }
    const auto put = [&](Index filter, Floats response)
                         HWY_ATTR { hn::Store(response, f32, to + filter * plane_pitch + x); };
    for (Index d = 0; d < directions; ++d) {
      put(d, steered<Rank>(sums, edge_bases, octave.edges[d].data()));
      put(directions + d, steered<count>(sums, bar_bases, octave.bars[d].data()));
    }
  }
}

void steer_strip(const Stage& stage, StripLines& lines, Strip strip, float* to, Index plane_pitch) {
  const std::array<Taps, 3>& taps = stage.octave.taps[1];
  for (int z = 0; z < std::ssize(stage.slices); ++z) {
    pass_along_y(lines.rows_around(stage.slices[z], strip, taps[0]), taps, z, lines);
  }
  const auto pass = stage.slices.size() == 1 ? pass_along_x<2> : pass_along_x<3>;
  pass(stage.octave, lines, strip.size, to, plane_pitch);
}

void add_strengths(const Planes<float>& responses, float floor, const bool* set, Strip strip,
                   Planes<float>& sums) {
  const Channels<texture_filters> in(responses, {0, 0, strip.size});
  const Index plane_pitch = sums.plane_pitch();
  float* to = strip.of(sums);
  for (Index x = 0; x < strip.size; x += lanes()) {
    std::array totals{hn::Zero(f32), hn::Zero(f32), hn::Zero(f32), hn::Zero(f32)};
    for (int c = 0; c < texture_filters; c += 4) {
      for (int i = 0; i < 4; ++i) totals[i] = hn::Add(totals[i], hn::Abs(in.at(x, c + i)));
    }
    const Floats total = hn::Add(hn::Add(totals[0], totals[1]), hn::Add(totals[2], totals[3]));
    const Floats weight = set != nullptr ? hn::IfThenElseZero(set_at(set, x), splat(1)) : splat(1);
    // Less is the rounding of a flat patch, which clustering would take for a pattern.
    const Floats gain = hn::IfThenElseZero(
        hn::Gt(total, splat(0.002F)),
        hn::Div(weight, polynomial(total, floor / 100, 0.01F / texture_filters)));
    float* sum = to + x;
    for (int c = 0; c < texture_filters; ++c, sum += plane_pitch) {
      hn::Store(hn::MulAdd(hn::Abs(in.at(x, c)), gain, hn::Load(f32, sum)), f32, sum);
    }
    hn::Store(hn::Add(weight, hn::Load(f32, sum)), f32, sum);
  }
}

}  // namespace kerf::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::features {

HWY_EXPORT(steer_strip);
HWY_EXPORT(add_strengths);

std::vector<Stage> bank_stages(const Planes<float>& plane, Context& context) {
  std::vector<Stage> stages;
  for (const Octave& octave : filter_bank(plane.grid())) {
    std::vector<Planes<float>>& slices = stages.emplace_back(Stage{octave, {}}).slices;
    if (plane.grid().rank() == 2) slices.push_back(plane);
    for (int order = 0; order < 3 && plane.grid().rank() == 3; ++order) {
      filter_slices(plane, octave.taps[2][order], slices.emplace_back(plane.grid(), context),
                    context);
    }
  }
  return stages;
}

Steering::Steering(std::span<const Stage> stages, Context& context) : stages_(stages) {
  for (const Stage& stage : stages) {
    lines_.emplace_back(stage.slices.size() == 1 ? 3 : 6, stage.octave.taps[0][0], context);
  }
}

void Steering::respond(Strip strip, float* to, Index plane_pitch) {
  for (std::size_t i = 0; i < stages_.size(); ++i) {
    float* first = to + static_cast<Index>(i) * stages_[i].octave.filters() * plane_pitch;
    HWY_DYNAMIC_DISPATCH(steer_strip)(stages_[i], lines_[i], strip, first, plane_pitch);
  }
}

void add_strengths(const Planes<float>& responses, float floor, const bool* set, Strip strip,
                   Planes<float>& sums) {
  HWY_DYNAMIC_DISPATCH(add_strengths)(responses, floor, set, strip, sums);
}

}  // namespace kerf::features
#endif
