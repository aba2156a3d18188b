// Stating the size of a pixel.
#pragma once

#include <kerf/node.h>

#include <algorithm>
#include <cmath>

namespace kerf::basic {

inline Value with_grid(const Value& field, const Value& grid) {
  std::vector<Value::Named> parts;
  for (std::size_t i = 0; i < field.size(); ++i) {
    const std::string name(field.name_at(i));
    parts.push_back({name, name == "grid" ? grid : field.at(i)});
  }
  return Value::record(field.type(), std::move(parts));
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

}  // namespace kerf::basic
