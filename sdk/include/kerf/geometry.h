// Boxes and points. Coordinates count from 0, with x to the right and y down.
#pragma once

#include <kerf/grid.h>

namespace kerf {

// The pixels [begin, end) along x, y and z.
struct Region {
  std::array<Index, 3> begin{0, 0, 0};
  std::array<Index, 3> end{1, 1, 1};

  Index size() const { return (end[0] - begin[0]) * (end[1] - begin[1]) * (end[2] - begin[2]); }
  bool crosses_row(Index row, const Grid& grid) const {
    const Index y = row % grid.height();
    const Index z = row / grid.height();
    return y >= begin[1] && y < end[1] && z >= begin[2] && z < end[2];
  }
};

struct Box {
  static constexpr Type type{"box", "x,y,width,height in pixels or percentages."};

  std::vector<double> bounds;           // x, y, width, height; or x, y, z, width, height, depth.
  std::vector<std::uint8_t> percent{};  // For each of them, whether it is a percentage; or empty.

  static Box from(const Value& value, Context& /*context*/) {
    Box box{Array(value["bounds"]).to_vector<double>()};
    if (const Value flags = value.find("percent"))
      box.percent = Array(flags).to_vector<std::uint8_t>();
    return box;
  }
  Value value() const {
    return Value::record(type.name,
                         {{"bounds", Array::of(bounds).value()},
                          {"percent", percent.empty() ? Value() : Array::of(percent).value()}});
  }

  std::string text() const {
    std::string text;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      text += concat(i > 0 ? "," : "", bounds[i], is_percent(i) ? "%" : "");
    }
    return text;
  }

  // One of the bounds, on a grid of the box's rank.
  double in_pixels(std::size_t i, const Grid& grid) const {
    const auto length = static_cast<double>(grid.extent()[i % grid.rank()]);
    return bounds[i] * (is_percent(i) ? length / 100 : 1);
  }

  // The pixels whose centres it covers, clipped to the grid. Throws if there is none.
  Region on(const Grid& grid) const {
    const std::size_t rank = grid.rank();
    if (bounds.size() != 2 * rank) {
      throw Error("box ", text(), " has ", bounds.size(), " numbers, but ", grid.name("the image"),
                  ", which is ", grid.size_text(), ", needs ", 2 * rank, ".");
    }
    const std::array extent = grid.extent();
    Region region;
    for (std::size_t axis = 0; axis < rank; ++axis) {
      const auto length = static_cast<double>(extent[axis]);
      const auto edge = [&](double at) {
        return at > 0 ? static_cast<Index>(at < length ? at + 0.5 : length) : 0;
      };
      const double start = in_pixels(axis, grid);
      const double stop = start + in_pixels(rank + axis, grid);
      region.begin[axis] = edge(start);
      region.end[axis] = edge(stop);
      if (region.begin[axis] < region.end[axis]) continue;
      if (stop > start && (edge(stop) == 0 || edge(start) == extent[axis]) &&
          (start < 0 || stop > length)) {
        throw Error("box ", text(), " lies outside ", grid.name("the image"), ", which is ",
                    grid.size_text(), ".");
      }
      throw Error("box ", text(), " is empty. A box is x,y,width,height, in pixels or with %.");
    }
    return region;
  }

 private:
  bool is_percent(std::size_t i) const { return i < percent.size() && percent[i] != 0; }
};

struct Points {
  static constexpr Type type{"points", "x,y;x,y;... in pixels."};

  int rank = 2;
  std::vector<double> coordinates;  // x, y (and z) of each point in turn.

  Index size() const { return std::ssize(coordinates) / rank; }
  double at(Index point, int axis) const { return coordinates[point * rank + axis]; }

  static Points from(const Value& value, Context& /*context*/) {
    const Array data(value["data"]);
    if (data.rank() != 2 || data.shape()[1] < 2 || data.shape()[1] > 3) {
      throw Error("points must have the shape (N, 2) or (N, 3).");
    }
    return {static_cast<int>(data.shape()[1]), data.to_vector<double>()};
  }
  Value value() const {
    return Value::record(type.name, {{"data", Array::of(coordinates, {size(), rank}).value()}});
  }
};

}  // namespace kerf
