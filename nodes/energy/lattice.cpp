#include "nodes/energy/lattice.h"

#include <algorithm>
#include <cmath>

namespace kerf::energy {
namespace {

// The same numbers, one for each channel, at every pixel.
template <class T>
Field repeated(const Grid& grid, std::vector<T> numbers) {
  Shape shape = grid.shape();
  Shape strides(shape.size());
  shape.push_back(std::ssize(numbers));
  strides.push_back(sizeof(T));
  void* data = numbers.data();
  return {grid, Array::view(std::move(numbers), data, dtype_of<T>(), shape, strides)};
}

// One plane serves as every channel.
Field ones(const Grid& grid, Index channels, Context& context) {
  const Array plane = Planes<float>(repeated<float>(grid, {1}), context).data();
  Shape shape = grid.shape();
  Shape strides(plane.strides().begin(), plane.strides().end());
  shape.push_back(channels);
  strides.back() = 0;
  return {grid, Array::view(plane.value(), Array(plane).data<void>(), KERF_FLOAT32, shape, strides,
                            true)};
}

Pairwise listed_edges(const Array* weights, const Array& edges, Context& context) {
  const Array ends = edges.size() == 0 ? context.allocate(KERF_INT32, {0, 2}) : edges;
  if (ends.rank() != 2 || ends.shape()[1] != 2) {
    throw Error("'edges' has the shape ", ends.shape_text(), ", but must be (E, 2).");
  }
  const Grid table = Grid::table(ends.shape()[0]);
  if (weights == nullptr) return {repeated<float>(table, {1}), ends, context};
  if (weights->rank() != 1 || weights->size() != table.size()) {
    throw Error("'weights' has the shape ", weights->shape_text(), ", but must be (", table.size(),
                "): one for each row of 'edges'.");
  }
  return {Field(table, *weights), ends, context};
}

Pairwise grid_edges(const Grid& grid, const Array& weights, Context& context) {
  std::string allowed;
  for (const bool diagonals : {false, true}) {
    const std::vector<Offset> offsets = neighbours(grid.rank(), diagonals);
    Shape shape = grid.shape();
    shape.insert(shape.begin(), std::ssize(offsets));
    allowed += diagonals ? " or " : "";
    for (std::size_t i = 0; i < shape.size(); ++i) allowed += concat(i == 0 ? "(" : ", ", shape[i]);
    allowed += ")";
    if (!std::ranges::equal(shape, weights.shape())) continue;
    Shape strides(weights.strides().begin(), weights.strides().end());
    std::rotate(shape.begin(), shape.begin() + 1, shape.end());
    std::rotate(strides.begin(), strides.begin() + 1, strides.end());
    const Array channels_last =
        Array::view(weights.value(), Array(weights).data<void>(), weights.dtype(), shape, strides);
    return {Field(grid, channels_last), offsets, context};
  }
  throw Error("'weights' has the shape ", weights.shape_text(), ", but 'unary' is ",
              grid.size_text(), ", so it must be ", allowed, ".");
}

}  // namespace

std::vector<Offset> neighbours(int rank, bool diagonals) {
  std::vector<Offset> offsets{{1, 0, 0}};
  if (rank >= 2) offsets.push_back({0, 1, 0});
  if (rank >= 2 && diagonals) offsets.insert(offsets.end(), {{1, 1, 0}, {-1, 1, 0}});
  for (int i = 0; rank == 3 && i < 9; ++i) {
    const Offset offset{i % 3 - 1, i / 3 - 1, 1};
    if (diagonals || offset == Offset{0, 0, 1}) offsets.push_back(offset);
  }
  return offsets;
}

bool is_neighbour(Offset offset) {
  return std::max({std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)}) == 1;
}

double distance(const Grid& grid, Offset offset) {
  const std::vector<double> spacing = grid.spacing();
  const double unit = *std::min_element(spacing.begin(), spacing.end());
  const std::array steps{offset.x, offset.y, offset.z};
  double squared = 0;
  for (int axis = 0; axis < grid.rank(); ++axis) {
    const double length = spacing[grid.rank() - 1 - axis];
    if (!(length > 0) || std::isinf(length)) {
      throw Error("the spacing of ", grid.name("the image"), " is ", length,
                  ", but must be finite and above 0.");
    }
    squared += std::pow(steps[axis] * length / unit, 2);
  }
  return std::sqrt(squared);
}

Pairwise potts(const Grid& grid, double weight, bool diagonals, Context& context) {
  const std::vector<Offset> offsets = neighbours(grid.rank(), diagonals);
  std::vector<double> weights;
  weights.reserve(offsets.size());
  for (const Offset offset : offsets) weights.push_back(weight / distance(grid, offset));
  Pairwise made(repeated(grid, weights), offsets, context);
  const auto is_float = [](double number) { return static_cast<float>(number) == number; };
  if (std::ranges::all_of(weights, is_float)) made.round_to_floats();
  return made;
}

Pairwise pairwise_from(const Grid& grid, const Array* weights, const Array* edges,
                       Context& context) {
  if (edges != nullptr) return listed_edges(weights, *edges, context);
  if (grid.rank() == 1) {
    if (weights != nullptr && weights->size() > 0) {
      throw Error("'weights' is given, but 'unary' has the shape (N, L) of a general graph, which ",
                  "needs 'edges' too.");
    }
    return listed_edges(nullptr, context.allocate(KERF_INT32, {0, 2}), context);
  }
  if (weights != nullptr) return grid_edges(grid, *weights, context);
  const std::vector<Offset> offsets = neighbours(grid.rank(), false);
  return {ones(grid, std::ssize(offsets), context), offsets, context};
}

Array truncated_costs(int labels, int power, double cap) {
  std::vector<double> costs;
  for (int a = 0; a < labels; ++a) {
    for (int b = 0; b < labels; ++b) {
      const double steps = std::abs(a - b);
      costs.push_back(std::min(power == 1 ? steps : steps * steps, cap));
    }
  }
  return Array::of(std::move(costs), {labels, labels});
}

}  // namespace kerf::energy
