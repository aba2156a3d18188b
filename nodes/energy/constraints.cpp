#include "nodes/energy/constraints.h"

#include <cmath>

#include "nodes/energy/label_range.h"
#include "nodes/energy/survey.h"

namespace kerf::energy {
namespace {

Unary uniform_costs(const Grid& grid, std::span<const float> costs, Context& context) {
  Unary unary(grid, static_cast<int>(costs.size()), context);
  for_strips(grid, context, [&](Strip strip) {
    for (int l = 0; l < unary.labels(); ++l) std::fill_n(strip.of(unary, l), strip.size, costs[l]);
  });
  return unary;
}

template <class T>
Unary constrained(const Unary& unary, const Seeds& fixed, Context& context) {
  constexpr T forbidden = std::numeric_limits<T>::infinity();
  const Grid& grid = unary.grid();
  Planes<T> costs(grid, unary.labels(), context);
  for_strips(grid, context, [&](Strip strip) {
    const std::int32_t* seeds = strip.of(fixed);
    const auto name = [&](Index x) {
      return node_name(grid, strip.row * grid.width() + strip.x + x);
    };
    require_seeds(fixed, strip, unary.labels());
    for (int label = 0; label < unary.labels(); ++label) {
      unary.exact().read_part(strip.row, strip.x, strip.size, label, strip.of(costs, label));
    }
    if (!has_marks(fixed, strip)) return;
    for (Index x = 0; x < strip.size; ++x) {
      if (seeds[x] == 0) continue;
      const T kept = strip.of(costs, seeds[x] - 1)[x];
      if (kept == forbidden) {
        throw Error("'fixed' ties ", name(x), " to label ", seeds[x] - 1,
                    ", which 'unary' forbids there: the hard constraints contradict each other.");
      }
      for (int label = 0; label < unary.labels(); ++label) strip.of(costs, label)[x] = forbidden;
      strip.of(costs, seeds[x] - 1)[x] = kept;
    }
  });
  return {costs, context};
}

}  // namespace

Unary prior_costs(const Grid& grid, std::span<const double> shares, Context& context) {
  double sum = 0;
  for (const double share : shares) sum += share;
  if (!(sum > 0) || std::isinf(sum)) {
    throw Error("the shares add up to ", sum, ", but must be finite and allow some label.");
  }
  std::vector<float> costs;
  for (const double share : shares) costs.push_back(static_cast<float>(std::log(sum / share)));
  return uniform_costs(grid, costs, context);
}

Unary free_labels(const Grid& grid, int labels, Context& context) {
  return uniform_costs(grid, std::vector<float>(labels), context);
}

Unary constrain(const Unary& unary, const Seeds& fixed, Context& context) {
  require_same_shape(fixed.grid(), "fixed", unary.grid(), "unary");
  return unary.exact().data().dtype() == KERF_FLOAT32 ? constrained<float>(unary, fixed, context)
                                                      : constrained<double>(unary, fixed, context);
}

}  // namespace kerf::energy
