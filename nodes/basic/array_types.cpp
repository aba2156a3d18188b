#include "nodes/basic/array_types.h"

#include <kerf/node.h>

#include <algorithm>
#include <cmath>

namespace kerf::basic {
namespace {

template <class... Types>
bool is(const Wanted& wanted) {
  return ((wanted.type == Codec<Types>::type.name) || ...);
}

std::string axes_of(const Array& array, const Wanted& wanted) {
  const int rank = array.rank();
  if (!wanted.picks.axes.empty()) {
    std::string axes = wanted.picks.axes;
    std::ranges::replace(axes, 'n', 'x');
    // So that one setting serves for an image and for its mask.
    for (const char letter : {'c', 't'}) {
      if (is<Labels, Mask, Seeds>(wanted) && std::ssize(axes) > rank) std::erase(axes, letter);
    }
    return axes;
  }
  const bool channels = is<Labels, Mask, Seeds>(wanted) ? rank >= 3 && array.shape().back() == 1
                                                        : is<Unary>(wanted) || rank == 4 ||
                                                              (rank == 3 && array.shape()[2] <= 4);
  const int spatial = rank - (channels ? 1 : 0);
  if (spatial < 1 || spatial > 3) {
    throw Error("a grid has 1, 2 or 3 axes", channels ? " before that of the channels." : ".",
                rank > 3 ? " Say which is which, as in axes=tzyx or axes=tzcyx." : "");
  }
  return concat(&"zyx"[3 - spatial], channels ? "c" : "");
}

Field on_grid(const Array& array, const Wanted& wanted, const std::string& path) {
  const std::string axes = axes_of(array, wanted);
  std::string sorted;
  for (const char letter : {'t', 'c', 'z', 'y', 'x'}) {
    if (axes.find(letter) != std::string::npos) sorted += letter;
  }
  const std::string spatial = sorted.substr(std::min(sorted.find_first_of("zyx"), sorted.size()));
  if (sorted.size() != axes.size() || std::ssize(axes) != array.rank() ||
      (spatial != "x" && spatial != "yx" && spatial != "zyx")) {
    throw Error("axes '", axes,
                "' must name each of its axes once: x, yx or zyx in any order, and ",
                "c for the channels and t for time, if any.");
  }
  Picks picks = wanted.picks;
  const std::size_t c = axes.find('c');
  if (is<Labels, Mask, Seeds>(wanted) && c != std::string::npos && array.shape()[c] == 1)
    picks.channel = 0;
  const Selection selection(axes, {array.shape().begin(), array.shape().end()}, picks);
  const Array data = selection.view(array, array.strides());
  const Grid grid({data.shape().begin(), data.shape().end() - (selection.keeps('c') ? 1 : 0)}, {},
                  {},
                  Value::record("file", {{"name", Value::of_text(path)},
                                         {"slices", to_value(selection.length('z'))},
                                         {"time_points", to_value(selection.length('t'))}}));
  if (grid.rank() > 1 && grid.size() == 0) throw Error("it has no pixels.");
  return {grid, data};
}

Value whole_numbers(const Field& field, Context& context) {
  const Labels labels = Labels::from(field.value(), context);
  const DType dtype = field.data().dtype();
  if (size_of(dtype) < 4 || dtype == KERF_INT32) return labels.value();
  context.for_rows(field.grid(), [&](Index y) {
    std::vector<double> stored(field.grid().width());
    field.read_row(y, 0, stored.data());
    const auto wrong = std::mismatch(stored.begin(), stored.end(), labels.row(y)).first;
    if (wrong == stored.end()) return;
    throw Error("it holds ", *wrong, ", but a label is a whole number of at most 32 bits.");
  });
  return labels.value();
}

// NaN is how floats say that there is nothing.
Value set_pixels(const Field& field, Context& context) {
  Mask mask = Mask::from(field.value(), context);
  if (!is_floating(field.data().dtype())) return mask.value();
  context.for_rows(field.grid(), [&](Index y) {
    std::vector<double> stored(field.grid().width());
    field.read_row(y, 0, stored.data());
    std::ranges::transform(stored, mask.row(y), [](double value) { return std::abs(value) > 0; });
  });
  return mask.value();
}

// Four deeper channels may be bands or scores, but not if the last is opaque throughout.
bool is_rgba(const Field& field) {
  const DType dtype = field.data().dtype();
  if (field.channels() != 4 || dtype == KERF_UINT8) return field.channels() == 4;
  if (field.grid().rank() == 1) return false;
  std::vector<double> last(field.grid().width());
  for (Index y = 0; y < field.grid().rows(); ++y) {
    field.read_row(y, 3, last.data());
    if (std::ranges::count(last, opaque(dtype)) < std::ssize(last)) return false;
  }
  return true;
}

Value as_number(const Array& array, const Wanted& wanted) {
  if (array.size() != 1) throw Error("it should be one number.");
  const double number = array.to_vector<double>()[0];
  if (is<bool>(wanted) || (!is<Index, double>(wanted) && array.dtype() == KERF_BOOL)) {
    if (number != 0 && number != 1) throw Error("it holds ", number, ", not true or false.");
    return to_value(number != 0);
  }
  if (is<double>(wanted) || (!is<Index>(wanted) && is_floating(array.dtype()))) {
    return to_value(number);
  }
  const Index whole = array.to_vector<Index>()[0];
  if (static_cast<double>(whole) != number) throw Error("it holds ", number, ", not an int.");
  return to_value(whole);
}

}  // namespace

Value as_wanted(const Array& array, const Wanted& wanted, const std::string& path,
                Context& context) try {
  const bool plain = is<Value, Array>(wanted);
  if (is<bool, Index, double>(wanted) || (plain && array.rank() == 0)) {
    return as_number(array, wanted);
  }
  if (plain) return array.value();
  if (is<Box>(wanted)) return Box{array.to_vector<double>()}.value();
  if (is<Points>(wanted)) {
    return Points::from(Value::record(wanted.type, {{"data", array.value()}}), context).value();
  }
  if (is<Pairwise, Mixture, Table, Grid, std::string, Bytes>(wanted)) {
    throw Error("that takes more than one array. Have kerf save it as .npz, and read that.");
  }
  const Field field = on_grid(array, wanted, path);
  if (is<Mask>(wanted)) return set_pixels(field, context);
  if (is<Labels, Seeds>(wanted)) return whole_numbers(field, context).retyped(wanted.type);
  if (is<Features>(wanted)) return Features(field, context).value();
  if (is<Image, Strokes, Trimap>(wanted))
    return Image(field, is_rgba(field)).value().retyped(wanted.type);
  return field.value().retyped(wanted.type);
} catch (const Error& error) {
  throw Error("cannot read ", path, ", an array of shape ", array.shape_text(), ", as ",
              wanted.type, ": ", error.what());
}

}  // namespace kerf::basic
