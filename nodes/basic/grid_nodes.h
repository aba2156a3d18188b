// Putting an array on a grid, and stating the size of its pixels.
#pragma once

#include <kerf/node.h>

#include <cmath>

#include "nodes/basic/array_types.h"
#include "nodes/basic/with_fields.h"

namespace kerf::basic {

inline Value with_grid(const Value& field, const Value& grid) {
  return with_fields(field, field.type(), {{"grid", grid}});
}

struct SetSpacing {
  static constexpr About about{"spacing", "States the size of a pixel. The numbers stay the same."};
  In<Whole<Field>> field{"field", "An image, labels or any other field."};
  In<Array> spacing{"spacing",
                    "Along x, y and z, or one size for all. Absent, the field keeps its own.",
                    optional};
  Out<Whole<Field>> result{"field", "The field with that spacing.", SameAs{"field"}, new_grid};

  void run(Context& /*context*/) {
    const Value& value = field->value();
    result = Whole<Field>(spacing ? with_grid(value, spaced(Grid(value["grid"])).value()) : value);
  }

  Grid spaced(const Grid& grid) const {
    std::vector<double> sides = spacing->to_vector<double>();
    if (sides.size() == 1) sides = std::vector(grid.rank(), sides[0]);
    if (std::ssize(sides) != grid.rank()) {
      throw Error("the spacing has ", sides.size(), " numbers, but ", grid.name("the image"),
                  ", which is ", grid.size_text(), ", needs ", grid.rank(), ", or 1 for all axes.");
    }
    for (const double side : sides) {
      if (side > 0 && std::isfinite(side)) continue;
      throw Error("the spacing is ", side, ", but must be finite and above 0.");
    }
    std::ranges::reverse(sides);
    return Grid(grid.shape(), sides, grid.origin(), grid.file());
  }
};

struct AsType {
  static constexpr About about{"as_type",
                               "Gives an array a type, as if it were read from a .npy file."};
  In<Array> array{"array", "The numbers. An image shares them."};
  In<std::string> type{"type", "The type to give it.", "any"};
  In<std::string> name{"name", "What messages call it.", "the array"};
  In<std::vector<Whole<Field>>> like{
      "like",
      "The result lies on the first of their grids that the array fits, with any channels last or "
      "first, and perhaps after an axis of 1.",
      optional};
  PickInputs picks;
  Out<Value> value{"value", "The array as that type."};

  void run(Context& context) {
    Wanted wanted{*type, picks.for_type(*type)};
    Value grid;
    for (std::size_t i = 0; like && wanted.picks.axes.empty() && i < like->size(); ++i) {
      grid = (*like)[i].value()["grid"];
      wanted.picks.axes = axes_on(Grid(grid).shape());
    }
    if (grid && wanted.picks.axes.empty()) wanted.picks.axes = batch_axes(Grid(grid).rank());
    const Value typed = as_wanted(*array, wanted, *name, context);
    const Value own = typed.find("grid");
    if (own && array->size() == 0) {
      throw Error(*name, " is empty: its shape is ", array->shape_text(), ".");
    }
    const bool fits = own && grid && Grid(own).same_shape(Grid(grid));
    value = fits ? with_grid(typed, grid) : typed;
  }

  // Nothing if the array does not fit.
  std::string axes_on(const Shape& grid) const {
    const std::string spatial = &"zyx"[3 - grid.size()];
    const auto shape = array->shape();
    for (const std::string& axes :
         {spatial, spatial + "c", "c" + spatial, "tc" + spatial, "t" + spatial + "c"}) {
      if (axes.size() != shape.size() || (axes[0] == 't' && shape[0] != 1)) continue;
      if (std::ranges::equal(grid, shape.subspan(axes.find(spatial), grid.size()))) return axes;
    }
    return {};
  }

  // Of a network's output at a size of its own, after an axis of 1. Its channels are the shorter of
  // the axes at either end.
  std::string batch_axes(int rank) const {
    const std::string spatial = &"zyx"[3 - rank];
    const auto shape = array->shape();
    if (array->rank() <= rank || array->rank() > rank + 2 || shape[0] != 1) return {};
    if (array->rank() == rank + 1) return "c" + spatial;
    return shape[1] <= shape.back() ? "tc" + spatial : "t" + spatial + "c";
  }
};

}  // namespace kerf::basic
