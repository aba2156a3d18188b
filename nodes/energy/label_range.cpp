#include "nodes/energy/label_range.h"

#include "nodes/energy/survey.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/energy/label_range.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::energy::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// The first label that is negative or above `highest`, or -1.
Index find_stray(const std::int32_t* labels, Index size, int highest) {
  for (Index x = 0; x < size; x += lanes()) {
    const Ints label = hn::Load(i32, labels + x);
    const auto stray = hn::Or(hn::Lt(label, hn::Zero(i32)), hn::Gt(label, hn::Set(i32, highest)));
    if (hn::AllFalse(i32, stray)) continue;
    const Index first = x + hn::FindFirstTrue(i32, stray);
    return first < size ? first : -1;
  }
  return -1;
}

}  // namespace kerf::energy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::energy {

HWY_EXPORT(find_stray);

void require_labelling(const Labels& labels, std::string_view role, const Unary& unary,
                       Context& context) {
  const Grid& grid = unary.grid();
  require_same_shape(labels.grid(), role, grid, "unary");
  for_strips(grid, context, [&](Strip strip) {
    const Index x =
        HWY_DYNAMIC_DISPATCH(find_stray)(strip.of(labels), strip.size, unary.labels() - 1);
    if (x < 0) return;
    throw Error("in '", role, "', ", node_name(grid, strip.row * grid.width() + strip.x + x),
                " has the label ", strip.of(labels)[x], ", but 'unary' has costs for 0 to ",
                unary.labels() - 1, ".");
  });
}

void require_seeds(const Seeds& fixed, Strip strip, int labels) {
  const Index x = HWY_DYNAMIC_DISPATCH(find_stray)(strip.of(fixed), strip.size, labels);
  if (x < 0) return;
  const Grid& grid = fixed.grid();
  throw Error("'fixed' is ", strip.of(fixed)[x], " at ",
              node_name(grid, strip.row * grid.width() + strip.x + x), ", but with ", labels,
              " labels a seed must be from 0 to ", labels, ".");
}

bool has_marks(const Seeds& seeds, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(find_stray)(strip.of(seeds), strip.size, 0) >= 0;
}

}  // namespace kerf::energy
#endif
