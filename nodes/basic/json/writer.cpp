#include <kerf/equal.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "nodes/basic/json/json.h"

namespace kerf::basic {
namespace {

// Bytes that are not UTF-8 become U+FFFD.
std::string quote(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <class T>
std::string number_text(T number) {
  std::string text = concat(number);
  if constexpr (std::is_floating_point_v<T>) {
    if (std::isnan(number)) return R"("NaN")";
    if (std::isinf(number)) return number > 0 ? R"("Infinity")" : R"("-Infinity")";
    if (text.find_first_of(".e") == text.npos) text += ".0";
  }
  return text;
}

bool looks_like_a_number(std::string_view text) {
  return text == "NaN" || text == "Infinity" || text == "-Infinity";
}

bool is_bare_text(const Value& text) {
  return text.type() == "text" && !looks_like_a_number(text.text()) &&
         nlohmann::json::parse(quote(text.text())) == text.text();
}

// Whether a reader would infer its type, dtype and shape from its elements.
bool is_bare_array(const Value& value) {
  const Array array(value);
  const DType dtype = array.dtype();
  const char* scalar = dtype == KERF_BOOL ? "bool" : dtype == KERF_INT64 ? "int" : "float";
  return (dtype == KERF_BOOL || dtype == KERF_INT64 || dtype == KERF_FLOAT64) && array.size() > 0 &&
         value.type() == (array.rank() == 0 ? scalar : "array");
}

// A reader tells a list from an array by its first item.
bool is_bare_list(const Value& list) {
  return list.type() == "list" && (list.size() == 0 || !list.at(0).is(KERF_ARRAY));
}

class JsonWriter {
 public:
  JsonWriter(bool plain, StoreArray store) : plain_(plain), store_(std::move(store)) {}

  std::string document(const Value& whole) && {
    if (whole.is(KERF_ARRAY) && !store_ && whole.type().find('.') == std::string_view::npos) {
      elements(Array(whole));
    } else {
      value(whole, "");
    }
    return std::move(out_) + (plain_ ? "" : "\n");
  }

 private:
  void open(char bracket) {
    if (++depth_ > max_json_depth) throw Error("the value is nested too deeply to be saved.");
    out_ += bracket;
  }
  void new_line() {
    if (!plain_) out_.append("\n").append(std::size_t{2} * depth_, ' ');
  }
  void next_item(bool on_own_line = true) {
    const bool first = out_.back() == '[' || out_.back() == '{';
    if (!first) out_ += plain_ || on_own_line ? "," : ", ";
    if (on_own_line) new_line();
  }
  void close(char bracket, bool on_own_line = true) {
    --depth_;
    if (on_own_line && out_.back() != '[') new_line();
    out_ += bracket;
  }
  void key(std::string_view name, std::string_view json = "") {
    next_item();
    out_ += concat(quote(name), plain_ ? ":" : ": ", json);
  }

  template <class Members>
  void object(const Value& of, const Members& members) {
    open('{');
    if (!plain_ && objects_ == 0) key("kerf", concat(json_version));
    if (!plain_) key("type", quote(of.type()));
    ++objects_;
    members();
    --objects_;
    close('}');
  }

  void elements(const Array& array) { elements(array, array.bytes(), 0); }
  void elements(const Array& array, const std::byte* first, int axis) {
    if (axis == array.rank()) {
      return visit_dtype(array.dtype(), [&]<class T>(T element) {
        std::memcpy(&element, first, sizeof(T));
        // The shortest form of a float32 would be read back as another number.
        out_ += std::is_same_v<T, float> && !plain_ ? number_text<double>(element)
                                                    : number_text(element);
      });
    }
    // A line is a run of numbers, or a row of pixels.
    const bool lines = axis + (array.rank() > 2 && array.shape()[1] > 4 ? 2 : 1) < array.rank();
    open('[');
    for (Index i = 0; i < array.shape()[axis]; ++i) {
      next_item(lines);
      elements(array, first + i * array.strides()[axis], axis + 1);
    }
    close(']', lines);
  }

  void array(const Value& of, const std::string& place) {
    const Array numbers(of);
    const bool stored = store_ && (numbers.rank() > 0 || depth_ == 0);
    if (plain_ || (!stored && is_bare_array(of))) return elements(numbers);
    object(of, [&] {
      key("kind", quote("array"));
      if (stored) return key("file", quote(store_(place.empty() ? "data" : place, numbers)));
      key("dtype", quote(name_of(numbers.dtype())));
      key("shape");
      elements(Array::of(Shape(numbers.shape().begin(), numbers.shape().end())));
      key("data");
      elements(numbers);
    });
  }

  void text(const Value& of) {
    if (plain_ || is_bare_text(of)) return void(out_ += quote(of.text()));
    object(of, [&] {
      key("kind", quote("text"));
      key("bytes");
      elements(Array::of(std::vector<std::uint8_t>(of.text().begin(), of.text().end())));
    });
  }

  void list(const Value& of, const std::string& prefix) {
    const auto items = [&] {
      open('[');
      for (std::size_t i = 0; i < of.size(); ++i) {
        next_item();
        value(of.at(i), concat(prefix, i));
      }
      close(']');
    };
    if (plain_ || is_bare_list(of)) return items();
    object(of, [&] {
      key("kind", quote("list"));
      key("items");
      items();
    });
  }

  void record(const Value& of, const std::string& prefix) {
    if (plain_ && of.find("data") && (of.find("grid") || of.size() == 1)) {
      return value(of["data"], prefix);
    }
    object(of, [&] {
      for (const Value::Named& field : content_fields(of)) {
        key(concat(!plain_ && is_reserved_key(field.name) ? "_" : "", field.name));
        value(field.value, prefix + field.name);
      }
    });
  }

  // `place` is the path to it from the whole value, as in "0/grid/shape".
  void value(const Value& of, const std::string& place) {
    if (of.is(KERF_ARRAY)) return array(of, place);
    if (of.is(KERF_TEXT)) return text(of);
    const std::string prefix = place.empty() ? "" : place + "/";
    of.is(KERF_LIST) ? list(of, prefix) : record(of, prefix);
  }

  bool plain_;
  StoreArray store_;
  std::string out_;
  int depth_ = 0;    // Open brackets.
  int objects_ = 0;  // Those of them that are braces.
};

}  // namespace

std::string encode_json(const Value& value, const StoreArray& store) {
  return JsonWriter(false, store).document(value);
}

std::string encode_plain_json(const Value& value) { return JsonWriter(true, {}).document(value); }

}  // namespace kerf::basic
