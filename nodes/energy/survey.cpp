#include "nodes/energy/survey.h"

#include <cmath>

#include "nodes/energy/edges.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/energy/survey.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::energy::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

HWY_INLINE double greatest_lane(Floats values) { return hn::GetLane(hn::MaxOfLanes(f32, values)); }

HWY_INLINE void note_sizes(Floats sizes, Typical& typical) {
  const Lanes counted = hn::And(hn::Gt(sizes, splat(0)), hn::IsFinite(sizes));
  const Floats exponents = hn::ConvertTo(f32, hn::ShiftRight<23>(hn::BitCast(i32, sizes)));
  typical.exponents += sum_of(hn::IfThenElseZero(counted, hn::Sub(exponents, splat(127))));
  typical.count += static_cast<double>(hn::CountTrue(f32, counted));
}

// These two return false if the floats look wrong, and the exact numbers must be examined.
bool scan_unary(const Unary& unary, Strip strip, UnarySurvey& survey) {
  const Channels<0> costs(unary, strip);
  Floats greatest = splat(0);
  Floats greatest_best = splat(0);
  Lanes broken = hn::FirstN(f32, 0);
  Lanes fractions = broken;
  for (Index x = 0; x < strip.size; x += lanes()) {
    const Lanes inside = before(strip.size, x);
    Floats best = splat(HUGE_VALF);
    Floats next = best;
    for (int label = 0; label < costs.count(); ++label) {
      const Floats cost = hn::IfThenElseZero(inside, costs.at(x, label));
      broken = hn::Or(broken, hn::IsNaN(cost));
      fractions = hn::Or(fractions, hn::Lt(hn::Floor(cost), cost));
      greatest = hn::Max(greatest, hn::IfThenElseZero(hn::IsFinite(cost), hn::Abs(cost)));
      next = hn::Min(next, hn::Max(best, cost));
      best = hn::Min(best, cost);
    }
    broken = hn::Or(broken, hn::Not(hn::IsFinite(best)));
    greatest_best = hn::Max(greatest_best, hn::Abs(best));
    note_sizes(hn::Sub(next, best), survey.gap);
  }
  survey.greatest = std::max(survey.greatest, greatest_lane(greatest));
  survey.greatest_best = std::max(survey.greatest_best, greatest_lane(greatest_best));
  survey.whole = survey.whole && hn::AllFalse(f32, fractions);
  return hn::AllFalse(f32, broken);
}

bool scan_edges(const float* weights, Index size, EdgeSurvey& survey) {
  Floats least = splat(0);
  Floats greatest = splat(0);
  Lanes broken = hn::FirstN(f32, 0);
  Lanes fractions = broken;
  for (Index x = 0; x < size; x += lanes()) {
    const Floats weight = hn::IfThenElseZero(before(size, x), hn::LoadU(f32, weights + x));
    broken = hn::Or(broken, hn::Not(hn::Gt(weight, splat(-HUGE_VALF))));
    fractions = hn::Or(fractions, hn::Lt(hn::Floor(weight), weight));
    least = hn::Min(least, weight);
    greatest = hn::Max(greatest, weight);
    note_sizes(hn::Abs(weight), survey.weight);
  }
  survey.least = std::min(survey.least, -greatest_lane(hn::Neg(least)));
  survey.greatest = std::max(survey.greatest, greatest_lane(greatest));
  survey.whole = survey.whole && hn::AllFalse(f32, fractions);
  return hn::AllFalse(f32, broken);
}

// Whether the floats are the exact numbers.
bool same_numbers(const float* rounded, const double* exact, Index size) {
  Index differences = 0;
  for (Index x = 0; x < size; ++x) differences += rounded[x] != exact[x] ? 1 : 0;
  return differences == 0;
}

}  // namespace kerf::energy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::energy {

HWY_EXPORT(scan_unary);
HWY_EXPORT(scan_edges);
HWY_EXPORT(same_numbers);

namespace {

bool planes_hold(const Field& exact, Strip part, int channel, const float* rounded) {
  if (exact.data().dtype() == KERF_FLOAT32 || size_of(exact.data().dtype()) <= 2) return true;
  StripBuffer<double> numbers;
  exact.read_part(part.row, part.x, part.size, channel, numbers.data());
  return HWY_DYNAMIC_DISPATCH(same_numbers)(rounded, numbers.data(), part.size);
}

void examine_unary(const Unary& unary, Strip strip, UnarySurvey& survey) {
  const Index first = strip.row * unary.grid().width() + strip.x;
  StripBuffer<double> costs;
  StripBuffer<bool> allowed{};
  for (int label = 0; label < unary.labels(); ++label) {
    unary.exact().read_part(strip.row, strip.x, strip.size, label, costs.data());
    for (Index x = 0; x < strip.size; ++x) {
      if (!(costs[x] > -HUGE_VAL)) {
        throw Error("'unary' is ", std::isnan(costs[x]) ? "NaN" : "-inf", " for label ", label,
                    " at ", node_name(unary.grid(), first + x),
                    ". A cost must be a number, or infinity to forbid the label.");
      }
      if (costs[x] == HUGE_VAL) continue;
      allowed[x] = true;
      survey.greatest = std::max(survey.greatest, std::abs(costs[x]));
      survey.whole = survey.whole && costs[x] == std::floor(costs[x]);
    }
  }
  for (Index x = 0; x < strip.size; ++x) {
    if (allowed[x]) continue;
    throw Error("'unary' forbids every label at ", node_name(unary.grid(), first + x),
                ": the hard constraints contradict each other.");
  }
}

void add_sizes(Typical& total, const Typical& part) {
  total.exponents += part.exponents;
  total.count += part.count;
}

}  // namespace

double Typical::size() const { return count > 0 ? std::exp2(exponents / count) : HUGE_VAL; }

UnarySurvey survey_unary(const Unary& unary, Context& context) {
  const Strips strips(unary.grid());
  const auto scan = [&](Index begin, Index end) {
    UnarySurvey survey;
    for (Index i = begin; i < end; ++i) {
      const Strip strip = strips[i];
      for (int l = 0; survey.lossless && l < unary.labels(); ++l) {
        survey.lossless = planes_hold(unary.exact(), strip, l, strip.of(unary, l));
      }
      const bool sound = HWY_DYNAMIC_DISPATCH(scan_unary)(unary, strip, survey);
      if (!sound || !survey.lossless) examine_unary(unary, strip, survey);
    }
    return survey;
  };
  return context.reduce(strips.size(), strips.grain(), UnarySurvey{}, scan,
                        [](UnarySurvey& total, const UnarySurvey& part) {
                          total.greatest = std::max(total.greatest, part.greatest);
                          total.greatest_best = std::max(total.greatest_best, part.greatest_best);
                          add_sizes(total.gap, part.gap);
                          total.whole = total.whole && part.whole;
                          total.lossless = total.lossless && part.lossless;
                        });
}

EdgeSurvey survey_edges(const Pairwise& pairwise, std::span<const std::int32_t> ends,
                        const Grid& grid, Context& context) {
  const Strips strips(pairwise.grid());
  const auto scan = [&](Index begin, Index end) {
    EdgeSurvey survey;
    const auto examine = [&](Index p, Index q, Index /*number*/, double weight) {
      if (!(weight > -HUGE_VAL)) {
        throw Error("the weight of the edge from ", node_name(grid, p), " to ", node_name(grid, q),
                    " is ", std::isnan(weight) ? "NaN" : "-inf", ". Weights must be numbers.");
      }
      survey.least = std::min(survey.least, weight);
      survey.greatest = std::max(survey.greatest, weight);
      survey.whole = survey.whole && weight == std::floor(weight);
    };
    for (Index i = begin; i < end; ++i) {
      bool sound = true;
      for (int k = 0; k < pairwise.channels(); ++k) {
        const Offset offset = pairwise.is_list() ? Offset{} : pairwise.offsets()[k];
        const Edges edges(pairwise.grid(), strips[i], offset);
        if (edges.size() == 0) continue;
        const Strip part{strips[i].row, strips[i].x + edges.begin, edges.size()};
        const float* weights = part.of(pairwise, k);
        survey.lossless = survey.lossless && planes_hold(pairwise.exact(), part, k, weights);
        sound = HWY_DYNAMIC_DISPATCH(scan_edges)(weights, part.size, survey) && sound;
      }
      if (!sound || !survey.lossless) for_edges_of(pairwise, ends, strips[i], examine);
    }
    return survey;
  };
  return context.reduce(strips.size(), strips.grain(), EdgeSurvey{}, scan,
                        [](EdgeSurvey& total, const EdgeSurvey& part) {
                          total.least = std::min(total.least, part.least);
                          total.greatest = std::max(total.greatest, part.greatest);
                          add_sizes(total.weight, part.weight);
                          total.whole = total.whole && part.whole;
                          total.lossless = total.lossless && part.lossless;
                        });
}

std::string node_name(const Grid& grid, Index node) {
  if (grid.rank() == 1) return concat("node ", node);
  return grid.pixel_text(node % grid.width(), node / grid.width());
}

}  // namespace kerf::energy
#endif
