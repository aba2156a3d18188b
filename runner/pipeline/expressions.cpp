// The part of Wiring that leads a literal, a reference or a list to a port.
#include <algorithm>

#include "runner/pipeline/wiring.h"
#include "runner/plugins/literal.h"
#include "runner/values/given.h"

namespace kerf {
namespace {

using Kind = Expression::Kind;

bool is_literal(const Expression& expression) {
  return expression.kind == Kind::literal || expression.kind == Kind::quoted;
}

Port any_port() { return {"", "", {&builtin_type("any")}, true}; }

std::string conversion_hint(ValueType wanted, ValueType given, const Expression& expression) {
  if (wanted.lists > given.lists && wanted.accepts(given.list())) {
    return concat(" For a list of one, write [", expression.text,
                  "]. An input takes many with 'list: true'.");
  }
  if (given.lists > 0 && wanted.accepts(given.item()))
    return " Use `each` for all items, or basic.item for one.";
  if (wanted.is_a("features") && given.is_a("image"))
    return " features.color makes features of an image.";
  if (wanted.is_a("int") && given.is_a("float")) return " basic.round makes an int of a float.";
  if (wanted.is_a("bool") && given.is_a("float"))
    return " basic.compare makes a bool of two numbers.";
  return {};
}

}  // namespace

const Bundle* Wiring::Scope::find(const std::string& name) const {
  const auto found = names.find(name);
  if (found != names.end()) return &found->second;
  return outer != nullptr ? outer->find(name) : nullptr;
}

Words Wiring::Scope::visible() const {
  Words all = outer != nullptr ? outer->visible() : Words();
  for (const auto& [name, bundle] : names) all.push_back("$" + name);
  std::ranges::sort(all);
  return all;
}

Signal Wiring::constant(Value value) {
  const Wire wire = new_wire();
  constants[wire] = value;
  return {ValueType::of(value), wire, false, std::move(value), true};
}

Signal Wiring::glue(Glue work, const std::vector<Signal>& inputs, ValueType type,
                    const std::string& path, const Place& place) {
  Step& step = graph_->steps.emplace_back(Step{path, place, std::move(work), {}, {new_wire()}});
  for (const Signal& input : inputs) step.inputs.push_back(input.wire);
  return {type, step.outputs[0]};
}

const Bundle& Wiring::resolve(const Expression& reference, const Scope& scope) {
  static const Bundle broken;
  const Bundle* found = scope.find(reference.path[0]);
  if (found == nullptr) {
    const std::string name = "$" + reference.path[0];
    std::string hint;
    for (const Scope* in = &scope; in != nullptr && hint.empty(); in = in->outer) {
      for (const auto& [owner, bundle] : in->names) {
        if (bundle.callees.empty() && find_named(bundle.inner, reference.path[0]) != nullptr) {
          hint = concat(" That node is inside '", owner, "': write $", owner, ".",
                        reference.path[0], ".");
        }
      }
    }
    mistakes_->add(reference.place, "there is no input or node '", reference.path[0], "'.",
                   hint.empty() ? suggest(name, scope.visible(), "Known here are") : hint);
    return broken;
  }
  const bool ok =
      mistakes_->attempt(reference.place, "", [&] { found = &found->follow(reference.path, 1); });
  return ok ? *found : broken;
}

Signal Wiring::evaluate(const Expression& expression, const Site& site) {
  return evaluate(expression, any_port(), site, "");
}

Signal Wiring::evaluate(const Expression& expression, const Port& port, const Site& site,
                        const std::string& lead) {
  if (expression.kind == Kind::broken) return {};
  if (expression.kind == Kind::list) return list(expression, port, site, lead);
  if (is_literal(expression)) return literal(expression, port, site, lead);

  Signal signal = resolve(expression, site.scope).first;
  if (!port.type.accepts(signal.type)) {
    mistakes_->add(expression.place, lead, "it needs type ", port.type.name(), ", but ",
                   expression.text, " has type ", signal.type.name(), ".",
                   conversion_hint(port.type, signal.type, expression));
  } else if (signal.maybe_absent && port.required()) {
    mistakes_->add(
        expression.place, lead, "it is required, but ", expression.text, " may be absent. ",
        signal.early ? "Give that input a default, or use it in the `given` case of a `choose`."
                     : "If that is a carry, give it a `first`.");
  } else if (signal.constant && port.type.element != nullptr) {
    mistakes_->attempt(expression.place, lead, [&] { port.check(signal.constant); });
  }
  return signal;
}

Signal Wiring::literal(const Expression& expression, const Port& port, const Site& site,
                       const std::string& lead) {
  if (port.type.element == nullptr) return {};
  const bool untyped = port.type.element->parent == nullptr;
  if (untyped && expression.kind == Kind::quoted) return constant(Value::of_text(expression.text));
  const Words path = split(expression.text, ".");
  const bool forgot_dollar = expression.kind == Kind::literal && !path.empty() &&
                             site.scope.find(path[0]) != nullptr && !port.type.is_a("text");
  Signal signal;
  try {
    const auto own_port = std::make_shared<const Port>(port);  // That of a list's item is local.
    Given given(*own_port);
    given.add(expression.text, site.scope.pipeline.folder(), library_);
    if (Value value = given.literal()) {
      if (untyped && forgot_dollar && value.is(KERF_TEXT))
        throw Error("'", expression.text, "' is plain text.");
      return constant(std::move(value));
    }
    for (const Path& file : given.files()) {
      if (!std::filesystem::exists(file)) throw Error("there is no file ", file.string(), ".");
      files.push_back(file);
    }
    const auto load = [given, own_port, library = &library_](const Values& /*none*/,
                                                             const Cancellation& cancellation) {
      return given.load(*library, &cancellation);
    };
    signal = glue(load, {}, port.type, site.path, expression.place);
  } catch (const std::runtime_error& error) {
    mistakes_->add(expression.place, lead, error.what(),
                   forgot_dollar ? concat(" Did you mean '$", expression.text, "'?") : "");
  }
  return signal;
}

Signal Wiring::list(const Expression& expression, const Port& port, const Site& site,
                    const std::string& lead) {
  if (port.type.element == nullptr) return {};
  if (port.type.lists == 0 && port.type.element->parent != nullptr) {
    // A box, a point or a plain array may be written as a list of numbers.
    const bool takes_numbers =
        port.type.is_a("box") || port.type.is_a("points") || port.type.element->name == "array";
    if (takes_numbers && std::ranges::all_of(expression.items, is_literal)) {
      Words numbers;
      for (const Expression& item : expression.items) numbers.push_back(item.text);
      return literal({Kind::literal, expression.place, join(numbers, ",")}, port, site, lead);
    }
    mistakes_->add(expression.place, lead, "it needs one value of type ", port.type.name(),
                   ", not a list.");
    return {};
  }
  const Port item_port{port.name, "", port.type.item(), false, {}, {}, port.range, port.choices};
  std::vector<Signal> items;
  ValueType type = item_port.type;
  for (const Expression& item : expression.items) {
    items.push_back(evaluate(item, item_port, site, lead));
    type = items.size() == 1 ? items[0].type : common_type(type, items.back().type);
  }
  const auto pack = [](const Values& values, const Cancellation& /*cancellation*/) {
    return Value::list(values);
  };
  return glue(pack, items, type.list(), site.path, expression.place);
}

// Holds a value to the rules of a port that no node stands behind.
Signal Wiring::guard(Signal signal, const Port& port, const std::string& path, const Place& place) {
  if (signal.wire == no_wire)
    return port.fallback ? constant(port.fallback) : Signal{port.type, no_wire, true, {}, true};
  const bool type_is_sure =
      signal.type.element != nullptr && signal.type.element->is_a(port.type.element->name);
  const bool needs_default = signal.maybe_absent && port.fallback;
  if (signal.early || (type_is_sure && !port.constrained() && !needs_default)) return signal;
  const auto check = [port](const Values& values, const Cancellation& /*cancellation*/) {
    return port.admit(values[0]);
  };
  Signal checked = glue(check, {signal}, type_is_sure ? signal.type : port.type, path, place);
  checked.maybe_absent = signal.maybe_absent && !port.fallback;
  return checked;
}

void Wiring::steer(const Signal& signal, const Place& place, std::string_view lead) {
  if (signal.input >= 0) checked_->inputs[signal.input].steers = true;
  if (!signal.early && signal.type.element != nullptr) {
    mistakes_->add(place, lead,
                   "a `choose` depends on this, so it must be a literal or an input of the ",
                   "pipeline, and not something computed.");
  }
}

}  // namespace kerf
