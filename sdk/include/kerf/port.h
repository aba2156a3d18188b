// A node's inputs and outputs. After its name and description, a port takes any of these:
//
//   kerf::In<int> k{"k", "How many.", 8, kerf::Range{1, 256}};      // A default, and limits.
//   kerf::In<std::string> space{"space", "Which.", "rgb", kerf::OneOf{"gray|rgb|lab"}};
//   kerf::In<kerf::Box> box{"box", "Where.", kerf::optional};       // Then:  if (box) use(*box);
//   kerf::In<std::vector<kerf::Mask>> masks{"masks", "A list."};
//   kerf::Out<kerf::Value> item{"item", "One of them.", kerf::SameAs{"items"}};
//   kerf::Out<kerf::Image> half{"half", "At half the size.", kerf::new_grid};
#pragma once

#include <kerf/context.h>

#include <optional>

namespace kerf {

struct Range {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
};

struct OneOf {
  const char* choices;
};

// The output has the type of that input, or of its items if that is a list.
struct SameAs {
  const char* input;
};

inline constexpr kerf_port_flags optional = KERF_PORT_OPTIONAL;
inline constexpr kerf_port_flags new_grid = KERF_PORT_NEW_GRID;

namespace detail {

template <class T>
inline constexpr bool is_list = false;
template <class T>
inline constexpr bool is_list<std::vector<T>> = true;

class Port;

// The ports of one node object, in the order of their declaration.
struct PortChain {
  Port* first = nullptr;
  Port** end = &first;
};

// C++20 cannot list a struct's members, so ports add themselves here as their node is constructed.
inline thread_local PortChain* chain_in_construction = nullptr;

class Port {
 public:
  Port(const Port&) = delete;
  Port& operator=(const Port&) = delete;

  virtual std::optional<std::string> fallback() const { return {}; }
  // `index` counts inputs and outputs separately.
  virtual void connect(kerf_call& call, std::size_t index, Context& context) = 0;

  kerf_port declaration;
  const Type* type;
  bool is_output;
  Port* next = nullptr;

 protected:
  Port(const char* name, const char* about, const Type& port_type, bool list, bool output)
      : declaration{}, type(&port_type), is_output(output) {
    declaration.size = sizeof(kerf_port);
    declaration.name = name;
    declaration.about = about;
    declaration.type = port_type.name;
    declaration.flags = list ? KERF_PORT_LIST : 0;
    if (chain_in_construction == nullptr) return;
    *chain_in_construction->end = this;
    chain_in_construction->end = &next;
  }
  ~Port() = default;

  void set(kerf_port_flags flag) { declaration.flags |= flag; }
  void set(OneOf one_of) { declaration.choices = one_of.choices; }
  void set(SameAs same_as) { declaration.same_as = same_as.input; }
  void set(Range range) {
    set(KERF_PORT_RANGE);
    declaration.min = range.min;
    declaration.max = range.max;
  }
};

}  // namespace detail

template <class T>
class In final : private detail::Port {
 public:
  template <class... Options>
  In(const char* name, const char* about, Options... options)
      : Port(name, about, Codec<T>::type, detail::is_list<T>, false) {
    (apply(options), ...);
  }

  // Only an optional input can be absent. (For an In<bool>, the flag itself is `*input`.)
  explicit operator bool() const { return value_.has_value(); }
  const T* get() const { return value_ ? &*value_ : nullptr; }
  const std::optional<T>& as_optional() const { return value_; }
  const T& operator*() const {
    if (!value_) throw Error("input '", declaration.name, "' is needed here, but was not given.");
    return *value_;
  }
  const T* operator->() const { return &**this; }

 private:
  static constexpr bool can_have_default =
      std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

  template <class Option>
  void apply(Option option) {
    if constexpr (std::is_arithmetic_v<Option> || std::is_same_v<Option, const char*>) {
      static_assert(can_have_default, "Only numbers and text have defaults; use kerf::optional.");
      value_ = static_cast<T>(option);
    } else {
      set(option);
    }
  }

  std::optional<std::string> fallback() const override {
    if constexpr (can_have_default) {
      if (value_) return concat(*value_);
    }
    return {};
  }

  void connect(kerf_call& call, std::size_t index, Context& context) override {
    if (call.inputs[index] == nullptr) return;
    try {
      value_.emplace(from_value<T>(Value::share(call.inputs[index]), context));
    } catch (const Error& error) {
      throw Error("input '", declaration.name, "': ", error.what());
    }
  }

  std::optional<T> value_;
};

template <class T>
class Out final : private detail::Port {
 public:
  template <class... Options>
  Out(const char* name, const char* about, Options... options)
      : Port(name, about, Codec<T>::type, detail::is_list<T>, true) {
    (set(options), ...);
  }

  // A node may skip an output that nobody wants.
  bool wanted() const { return wanted_; }

  Out& operator=(const T& object) {
    Value::adopt(std::exchange(*slot_, to_value(object).detach()));
    return *this;
  }

 private:
  void connect(kerf_call& call, std::size_t index, Context& /*context*/) override {
    slot_ = &call.outputs[index];
    wanted_ = call.wanted[index] != 0;
  }

  const kerf_value** slot_ = nullptr;
  bool wanted_ = false;
};

}  // namespace kerf
