#include "nodes/maxflow/survey.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/maxflow/survey.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kerf::maxflow::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr hn::CappedTag<float, 16> d;
constexpr Index lanes = hn::MaxLanes(d);

// Widens `least` (of those above 0) and `most` to these weights, and notes `zeros` among them.
// False if any is not allowed.
bool scan_weights(const float* weights, Index count, float& least, float& most, bool& zeros) {
  auto low = hn::Set(d, least);
  auto high = hn::Set(d, most);
  auto zero = hn::FirstN(d, 0);
  auto allowed = hn::FirstN(d, lanes);
  for (Index x = 0; x < count; x += lanes) {
    auto weight = hn::LoadU(d, weights + x);
    if (count - x < lanes)
      weight = hn::IfThenElse(hn::FirstN(d, count - x), weight, hn::Set(d, weights[0]));
    zero = hn::Or(zero, weight == hn::Zero(d));
    allowed = hn::And(allowed, hn::And(weight >= hn::Zero(d), weight < hn::Set(d, infinity)));
    low = hn::Min(low, hn::IfThenElse(weight > hn::Zero(d), weight, hn::Set(d, infinity)));
    high = hn::Max(high, weight);
  }
  zeros = zeros || !hn::AllFalse(d, zero);
  least = hn::GetLane(hn::MinOfLanes(d, low));
  most = hn::GetLane(hn::MaxOfLanes(d, high));
  return hn::AllTrue(d, allowed);
}

// Adds a row to the survey. False if any cost is not allowed.
bool scan_costs(const Unary& unary, Index row, float faint, CostSurvey& survey) {
  const Index width = unary.grid().width();
  const float* costs0 = unary.row(row, 0);
  const float* costs1 = unary.row(row, 1);
  const auto forbidden = hn::Set(d, infinity);
  auto allowed = hn::FirstN(d, lanes);
  Interval open{width, 0};
  Index free = 0;
  Index indifferent = 0;
  Index small = 0;
  for (Index x = 0; x < width; x += lanes) {
    auto cost0 = hn::Load(d, costs0 + x);
    auto cost1 = hn::Load(d, costs1 + x);
    if (width - x < lanes) {
      cost0 = hn::IfThenElseZero(hn::FirstN(d, width - x), cost0);
      cost1 = hn::IfThenElse(hn::FirstN(d, width - x), cost1, forbidden);
    }
    const auto gap = hn::Abs(cost1 - cost0);  // NaN if either is, or if both are forbidden.
    allowed = hn::And(allowed, hn::And(gap == gap, hn::Min(cost0, cost1) > hn::Neg(forbidden)));
    if (hn::AllTrue(d, cost1 == forbidden)) continue;
    if (open.end == 0) open.begin = x + hn::FindFirstTrue(d, cost1 != forbidden);
    open.end = std::min(x + lanes, width);
    free += hn::CountTrue(d, gap < forbidden);
    indifferent += hn::CountTrue(d, gap == hn::Zero(d));
    small += hn::CountTrue(d, gap <= hn::Set(d, faint));
  }
  if (open.end > 0) {
    while (costs1[open.end - 1] == infinity) --open.end;
    const Index y = row % unary.grid().height();
    const Index z = row / unary.grid().height();
    survey.window = survey.window.joined({open, {y, y + 1}, {z, z + 1}});
  }
  survey.free += free;
  survey.indifferent += indifferent;
  survey.faint += small - indifferent;
  return hn::AllTrue(d, allowed);
}

}  // namespace kerf::maxflow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::maxflow {
namespace {

HWY_EXPORT(scan_weights);
HWY_EXPORT(scan_costs);

constexpr float infinity = std::numeric_limits<float>::infinity();

std::string offset_name(Offset offset) {
  return concat("offset ", offset.x, ",", offset.y, offset.z != 0 ? concat(",", offset.z) : "");
}

void check_offset(Offset offset) {
  const auto [low, high] = std::minmax({offset.x, offset.y, offset.z});
  if (low < -1 || high > 1 || offset == Offset{}) {
    throw Error("'pairwise' has the ", offset_name(offset),
                ", but a grid cut joins only adjacent pixels. Use steps of -1, 0 or 1, not all 0.");
  }
}

void name_bad_weight(const Pairwise& pairwise, Index row, int channel, Interval edges) {
  for (Index x = edges.begin; x < edges.end; ++x) {
    const float weight = pairwise.at(x, row, channel);
    if (weight >= 0 && weight < infinity) continue;
    throw Error("'pairwise' has the weight ", weight, " at ", pairwise.grid().pixel_text(x, row),
                " for the ", offset_name(pairwise.offsets()[channel]),
                ". A weight must be finite and at least 0.");
  }
}

void name_bad_cost(const Unary& unary, Index row) {
  for (Index x = 0; x < unary.grid().width(); ++x) {
    for (const int label : {0, 1}) {
      if (unary.at(x, row, label) > -infinity) continue;
      throw Error("'unary' has the cost ", unary.at(x, row, label), " for label ", label, " at ",
                  unary.grid().pixel_text(x, row),
                  ". A cost must be finite, or inf to forbid the label.");
    }
    if (unary.at(x, row, 0) == infinity && unary.at(x, row, 1) == infinity) {
      throw Error("'unary' forbids both labels at ", unary.grid().pixel_text(x, row),
                  ". Give one of them a finite cost.");
    }
  }
}

}  // namespace

WeightSurvey survey_weights(const Pairwise& pairwise, Context& context) {
  const Window whole = Window::of(pairwise.grid());
  WeightSurvey survey;
  for (int channel = 0; channel < pairwise.channels(); ++channel) {
    const Offset offset = pairwise.offsets()[channel];
    check_offset(offset);
    struct Extremes {
      float least = infinity;
      float most = 0;
      bool zeros = false;
    };
    const auto scan = [&](Index begin, Index end) {
      Extremes part;
      for (Index row = begin; row < end; ++row) {
        const Interval edges = whole.edges_in(row, offset);
        if (edges.size() == 0) continue;
        if (!HWY_DYNAMIC_DISPATCH(scan_weights)(pairwise.row(row, channel) + edges.begin,
                                                edges.size(), part.least, part.most, part.zeros)) {
          name_bad_weight(pairwise, row, channel, edges);
        }
      }
      return part;
    };
    const Extremes all =
        context.reduce(whole.rows(), 4 * Context::row_grain(pairwise.grid()), Extremes{}, scan,
                       [](Extremes& total, Extremes part) {
                         total = {std::min(total.least, part.least),
                                  std::max(total.most, part.most), total.zeros || part.zeros};
                       });
    survey.bound += 2.0 * all.most;
    survey.least = std::min<double>(survey.least, all.least);
    survey.uniform = survey.uniform && (all.most == 0 || (all.least == all.most && !all.zeros));
  }
  return survey;
}

CostSurvey survey_costs(const Unary& unary, float faint, Context& context) {
  const auto scan = [&](Index begin, Index end) {
    CostSurvey part;
    for (Index row = begin; row < end; ++row) {
      if (!HWY_DYNAMIC_DISPATCH(scan_costs)(unary, row, faint, part)) {
        name_bad_cost(unary, row);
      }
    }
    return part;
  };
  return context.reduce(unary.grid().rows(), 2 * Context::row_grain(unary.grid()), CostSurvey{},
                        scan, [](CostSurvey& total, const CostSurvey& part) {
                          total.window = total.window.joined(part.window);
                          total.free += part.free;
                          total.indifferent += part.indifferent;
                          total.faint += part.faint;
                        });
}

}  // namespace kerf::maxflow
#endif
