// An array of any dtype, shape and strides, and the numbers that are arrays of rank 0.
#pragma once

#include <kerf/dtype.h>
#include <kerf/type.h>

namespace kerf {

using Shape = std::vector<Index>;

// The byte strides of a C-ordered array.
inline Shape dense_strides(std::span<const Index> shape, DType dtype) {
  Shape strides(shape.size());
  Index stride = size_of(dtype);
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    strides[axis] = stride;
    if (shape[axis] < 0 || __builtin_mul_overflow(stride, shape[axis], &stride)) {
      throw Error("an array cannot have an axis of ", shape[axis], " elements.");
    }
  }
  return strides;
}

class Array {
 public:
  static constexpr std::array formats{format(".npy", "basic.read_npy", "basic.write_npy")};
  static constexpr Type type{"array", "Numbers in any shape.", "any", formats};

  // Also takes a value on a grid, and then is its `data`.
  explicit Array(const Value& value) : value_(value.is(KERF_RECORD) ? value["data"] : value) {
    if (!value_.is(KERF_ARRAY)) throw Error("expected numbers, but got ", value.type(), ".");
  }
  static Array from(const Value& value, Context& /*context*/) { return Array(value); }
  const Value& value() const { return value_; }

  // Memory that stays valid as long as `owner` lives: a Value, a vector, a unique_ptr, ...
  template <class Owner>
  static Array view(Owner owner, void* data, DType dtype, Shape shape, Shape strides,
                    bool padded = false) {
    if (shape.size() > KERF_MAX_RANK) {
      throw Error("an array has ", shape.size(), " axes, but the most is ", KERF_MAX_RANK, ".");
    }
    struct Contents {
      Owner owner;
      Shape shape;
      Shape strides;
    };
    auto* stored = new detail::Holding<Contents>(
        KERF_ARRAY, type.name, {std::move(owner), std::move(shape), std::move(strides)});
    stored->dtype = dtype;
    stored->rank = static_cast<std::int32_t>(stored->contents.shape.size());
    stored->padded = padded ? 1 : 0;
    stored->shape = stored->contents.shape.data();
    stored->strides = stored->contents.strides.data();
    stored->data = data;
    return Array(Value::adopt(stored));
  }

  // Small arrays, in C order. Those of pixel size come from Context::allocate.
  template <class T>
  static Array of(std::vector<T> elements, const Shape& shape) {
    Index count = 1;
    for (const Index length : shape) count *= length;
    if (count != std::ssize(elements)) {
      throw Error("an array's shape needs ", count, " elements, but there are ", elements.size(),
                  ".");
    }
    elements.reserve(1);  // memcpy and C plugins need an address even for no elements.
    void* data = elements.data();
    return view(std::move(elements), data, dtype_of<T>(), shape,
                dense_strides(shape, dtype_of<T>()));
  }
  template <class T>
  static Array of(std::vector<T> elements) {
    const Shape shape{std::ssize(elements)};
    return of(std::move(elements), shape);
  }

  DType dtype() const { return static_cast<DType>(raw().dtype); }
  int rank() const { return raw().rank; }
  std::span<const Index> shape() const { return {raw().shape, raw().shape + rank()}; }
  std::span<const Index> strides() const { return {raw().strides, raw().strides + rank()}; }
  bool padded() const { return raw().padded != 0; }
  Index size() const {
    Index count = 1;
    for (const Index length : shape()) count *= length;
    return count;
  }

  // For messages: "(480, 640, 3)".
  std::string shape_text() const {
    std::string text;
    for (const Index length : shape()) text += concat(text.empty() ? "" : ", ", length);
    return concat("(", text, ")");
  }

  const std::byte* bytes() const { return static_cast<const std::byte*>(raw().data); }
  // For filling an array that was just allocated.
  template <class T>
  T* data() {
    return static_cast<T*>(raw().data);
  }

  // The first element of the nth run along `axis`, counting over the axes before it in C order.
  const std::byte* run(Index n, int axis) const {
    const std::byte* first = bytes();
    for (int outer = axis - 1; outer >= 0; --outer) {
      first += n % raw().shape[outer] * raw().strides[outer];
      n /= raw().shape[outer];
    }
    return first;
  }

  // Converts all the elements into `to`, in C order.
  template <class T>
  void copy_to(T* to) const {
    const int last = rank() - 1;
    const Index length = last < 0 ? 1 : raw().shape[last];
    const Index stride = last < 0 ? 0 : raw().strides[last];
    const Index runs = length == 0 ? 0 : size() / length;
    for (Index n = 0; n < runs; ++n) {
      convert_elements(run(n, last), dtype(), stride, length, to + n * length);
    }
  }
  template <class T>
  std::vector<T> to_vector() const {
    std::vector<T> elements(size());
    copy_to(elements.data());
    return elements;
  }

 private:
  const kerf_value& raw() const { return *value_.raw(); }

  Value value_;
};

// The number that a value of type `float`, `int` or `bool` holds.
template <class T = double>
T number(const Value& value) {
  if (!value.is(KERF_ARRAY) || value.raw()->rank != 0) {
    throw Error("expected one number, but got ", value.type(), ".");
  }
  return visit_dtype(static_cast<DType>(value.raw()->dtype), [&](auto element) {
    std::memcpy(&element, value.raw()->data, sizeof(element));
    if constexpr (std::is_integral_v<T> && std::is_same_v<decltype(element), Index>) {
      if (!std::is_same_v<T, bool> && static_cast<Index>(static_cast<T>(element)) != element) {
        throw Error("the number ", element, " is too large.");
      }
    }
    return cast_element<T>(element);
  });
}

template <class T>
  requires std::is_arithmetic_v<T>
struct Codec<T> {
  static constexpr bool is_bool = std::is_same_v<T, bool>;
  static constexpr Type type = is_bool                 ? Type{"bool", "True or false.", "array"}
                               : std::is_integral_v<T> ? Type{"int", "A whole number.", "float"}
                                                       : Type{"float", "A number.", "array"};
  static T from(const Value& value, Context& /*context*/) { return number<T>(value); }
  static Value value(T scalar) {
    using Wide =
        std::conditional_t<is_bool, bool, std::conditional_t<std::is_integral_v<T>, Index, double>>;
    auto* stored = new detail::Holding<Wide>(KERF_ARRAY, type.name, static_cast<Wide>(scalar));
    stored->dtype = dtype_of<Wide>();
    stored->data = &stored->contents;
    return Value::adopt(stored);
  }
};

}  // namespace kerf
