#include "nodes/energy/model.h"

#include <cmath>

#include "nodes/energy/edges.h"
#include "nodes/energy/label_range.h"
#include "nodes/energy/lattice.h"
#include "nodes/energy/sum.h"

namespace kerf::energy {
namespace {

std::vector<std::int32_t> checked_ends(const Array& given, Index nodes) {
  const std::vector<double> ends = given.to_vector<double>();
  const auto limit = static_cast<double>(std::min<Index>(nodes, Index{1} << 31));
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (ends[i] >= 0 && ends[i] < limit && ends[i] == std::floor(ends[i])) continue;
    throw Error("edge ", i / 2, " has the node ", ends[i], ", which is out of range: 'unary' has ",
                nodes, " nodes, numbered from 0.");
  }
  return {ends.begin(), ends.end()};
}

bool are_adjacent_and_distinct(std::span<const Offset> offsets) {
  for (const Offset& a : offsets) {
    if (std::max({a.x, a.y, a.z}) > 1 || std::min({a.x, a.y, a.z}) < -1) return false;
    if (std::ranges::count(offsets, a) > 1) return false;
    if (std::ranges::count(offsets, Offset{-a.x, -a.y, -a.z}) > 0) return false;
  }
  return true;
}

// A pixel's competitive labels cost no more than its best one plus all that its edges can charge.
// That sum must leave a float enough bits for the typical difference between two choices.
bool floats_suffice(const UnarySurvey& unaries, const EdgeSurvey& weights, const LabelCosts& costs,
                    int neighbours, bool whole) {
  const double weight = std::max(weights.greatest, -weights.least);
  const double cost = std::max(costs.greatest(), -costs.least());
  if (std::max({unaries.greatest, weight, cost}) > 0x1p110) return false;
  const double sum = unaries.greatest_best + neighbours * weight * cost;
  if (whole) return sum < 0x1p23;
  const double range = costs.greatest() - costs.least();
  const double edge = range > 0 ? weights.weight.size() * range : HUGE_VAL;
  const double fine = std::min({unaries.gap.size(), edge, sum});
  return fine > 0x1p-70 && sum < std::min(0x1p14 * fine, 0x1p70) && weight > 0x1p-70 &&
         cost > 0x1p-70;
}

// Where a pixel's cost is read from the numbers as they were given.
double exact_unary(const Unary& unary, const Labels& labels, Strip strip) {
  const Field& costs = unary.exact();
  const std::byte* row = costs.row_bytes(strip.row);
  const Index pixel_stride = costs.pixel_stride();
  const Index label_stride = costs.channel_stride();
  return visit_dtype(costs.data().dtype(), [&](auto cost) {
    double sum = 0;
    for (Index x = strip.x; x < strip.x + strip.size; ++x) {
      std::memcpy(&cost, row + x * pixel_stride + labels.at(x, strip.row) * label_stride,
                  sizeof(cost));
      sum += static_cast<double>(cost);
    }
    return sum;
  });
}

}  // namespace

Energy::Energy(const Unary& unary, const Pairwise* pairwise, Context& context)
    : unary_(unary),
      pairwise_(pairwise != nullptr ? *pairwise
                                    : pairwise_from(Grid::table(0), nullptr, nullptr, context)),
      costs_(pairwise_, unary.labels()) {
  if (const auto& ends = pairwise_.ends()) {
    ends_ = checked_ends(*ends, grid().size());
  } else {
    require_same_shape(pairwise_.grid(), "pairwise", grid(), "unary");
  }
  unaries_ = survey_unary(unary_, context);
  weights_ = survey_edges(pairwise_, ends_, grid(), context);
  if (unaries_.lossless) unary_.round_to_floats();
  if (weights_.lossless) pairwise_.round_to_floats();

  const bool tables = costs_.kind() == LabelCosts::Kind::tables;
  if ((weights_.least < 0 && std::isinf(costs_.greatest())) ||
      (std::isinf(weights_.greatest) && costs_.least() < 0)) {
    for_strips(pairwise_.grid(), context, [&](Strip strip) {
      for_edges_of(pairwise_, ends_, strip, [&](Index p, Index q, Index number, double weight) {
        for (int i = 0; (weight < 0 || std::isinf(weight)) && i < labels() * labels(); ++i) {
          const double cost = costs_(i / labels(), i % labels(), tables ? number : 0);
          if (weighted(weight, cost) > -HUGE_VAL) continue;
          throw Error("the edge from ", name(p), " to ", name(q), " has the weight ", weight,
                      " and the label cost ", cost, ", whose product is minus infinity.");
        }
      });
    });
  }
  fits_planes_ = !pairwise_.is_list() && !tables &&
                 are_adjacent_and_distinct(pairwise_.offsets()) &&
                 floats_suffice(unaries_, weights_, costs_, 2 * pairwise_.channels(), whole());
}

double Energy::typical_weight() const {
  return weights_.weight.count > 0 ? weights_.weight.size() : 0;
}

const Graph& Energy::graph(Context& context) const {
  if (!graph_) graph_ = std::make_shared<Graph>(unary_, pairwise_, costs_, context);
  return *graph_;
}

double Energy::evaluate(const Labels& labels, Context& context) const {
  require_labelling(labels, "labels", unary_, context);
  const double data = sum_strips(grid(), context, [&](Strip strip) {
    return unaries_.lossless ? unary_sum(unary_, labels, strip)
                             : exact_unary(unary_, labels, strip);
  });
  if (!has_edges()) return data;
  if (costs_.is_formula() && weights_.lossless && !pairwise_.is_list()) {
    return data + sum_strips(grid(), context, [&](Strip strip) {
             return pairwise_sum(pairwise_, costs_, labels, strip);
           });
  }
  const bool tables = costs_.kind() == LabelCosts::Kind::tables;
  const Buffer<std::int32_t> of = by_node(labels, context);
  return data + sum_strips(pairwise_.grid(), context, [&](Strip strip) {
           double sum = 0;
           for_edges_of(pairwise_, ends_, strip,
                        [&](Index p, Index q, Index number, double weight) {
                          sum += weighted(weight, costs_(of[p], of[q], tables ? number : 0));
                        });
           return sum;
         });
}

}  // namespace kerf::energy
