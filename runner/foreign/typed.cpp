#include "runner/foreign/typed.h"

#include "runner/mistake.h"
#include "runner/values/given.h"

namespace kerf {
namespace {

template <class Work>
void as_mistake(const std::string& role, const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    const bool has_role = std::string_view(error.what()).find(role) != std::string_view::npos;
    throw Mistake(has_role ? "" : role + ": ", error.what());
  }
}

}  // namespace

Value Typing::typed(const Value& given, const Port& port, const std::string& role) const {
  if (given.type() == "text") return from_text(std::string(given.text()), port, role);
  Value value = given;
  if (port.type.lists > 0 && given.is(KERF_LIST)) {
    const Port item{port.name, "", port.type.item()};
    Values items;
    for (std::size_t i = 0; i < given.size(); ++i) {
      const std::string item_role = concat("item ", i, " of ", role);
      // A text may stand for several items: a pattern, or a file that holds a list.
      const Value part = given.at(i).type() == "text"
                             ? typed(given.at(i), port, item_role)
                             : Value::list({typed(given.at(i), item, item_role)});
      for (std::size_t j = 0; j < part.size(); ++j) items.push_back(part.at(j));
    }
    value = Value::list(std::move(items));
  }
  as_mistake(role, [&] {
    if (port.type.lists == 0) {
      if (!port.type.holds(value)) value = from_array(value, *port.type.element, role);
      value = with_spacing(value, options, library);
    }
    port.check(value);
  });
  return value;
}

Value Typing::from_text(const std::string& text, const Port& port, const std::string& role) const {
  Given given(port);
  as_mistake(role, [&] {
    if (text.find('\0') != std::string::npos) throw Error("a text cannot hold a null character.");
    given.add(text, {}, library);
  });
  const Value literal = given.literal();
  return literal ? literal : given.load(library, cancellation, options);
}

// What has no array in it comes back as it is.
Value Typing::from_array(const Value& given, const TypeInfo& type, const std::string& role) const {
  const bool is_field = ValueType::of(given).is_a("field");
  if (!given.is(KERF_ARRAY) && !is_field) return given;
  if (!type.is_a("field") && type.name.find('.') != std::string::npos) {
    return type.is_a("array") && !is_field ? given.retyped(type.name) : given;
  }
  std::vector<Value::Named> inputs = options;
  inputs.insert(
      inputs.end(),
      {{"array", given}, {"type", Value::of_text(type.name)}, {"name", Value::of_text(role)}});
  if (is_field) inputs.insert(inputs.end(), {{"like", Value::list({given})}, {"axes", {}}});
  return call_node(library.node("basic.as_type"), inputs, cancellation);
}

}  // namespace kerf
