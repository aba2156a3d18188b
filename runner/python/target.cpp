#include "runner/python/target.h"

#include "runner/describe/help.h"
#include "runner/job/settings.h"

namespace kerf::python {
namespace {

constexpr std::size_t most_plans = 256;

const Signature& find_or_parse(Catalog& catalog, const std::string& name) {
  if (name.find('\n') == std::string::npos) return find_target(catalog, name);
  Mistakes mistakes;
  const Yaml document = parse_yaml(name, "pipeline", mistakes);
  return catalog.add(document, "pipeline", std::move(mistakes));
}

template <class Items, class Describe>
Value list_of(const Items& items, const Describe& describe) {
  Values values;
  for (const auto& item : items) values.push_back(describe(item));
  return Value::list(std::move(values));
}

Value port_record(const Port& port) {
  return Value::record("any", {{"name", to_value(port.name)},
                               {"about", to_value(port.about)},
                               {"summary", to_value(port_summary(port))},
                               {"type", to_value(port.type.element->name)},
                               {"lists", to_value(port.type.lists)},
                               {"required", to_value(port.required())},
                               {"choices", to_value(port.choices)},
                               {"default", port.fallback}});
}

py::dict by_name(const Words& names, const Values& values, const Values* lent) {
  py::dict named;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (values[i]) named[text_to(names[i])] = to_python(values[i], lent);
  }
  return named;
}

}  // namespace

Installation installation() {
  return {text_from(py::module_::import("kerf._installation").attr("ROOT"))};
}

ReadOptions read_options(const py::dict& reading) {
  if (reading.empty()) return {};
  std::vector<Setting> settings;
  for (const auto& [name, text] : reading) settings.push_back({text_from(name), text_from(text)});
  return take_read_options(settings, Signature());
}

Target::Target(const std::string& name)
    : catalog_(installation(), Work::ask_python), signature_(find_or_parse(catalog_, name)) {}

py::object Target::describe() const {
  std::vector<Path> files = catalog_.files_read();
  std::erase_if(files, [shipped = installation().pipelines()](const Path& file) {
    return file.parent_path() == shipped;
  });
  Words on_request;
  if (const auto* pipeline = dynamic_cast<const Pipeline*>(&signature_)) {
    for (const Binding& output : pipeline->body.outputs) {
      if (output.on_request) on_request.push_back(output.name);
    }
  }
  return to_python(Value::record("any", {{"name", to_value(signature_.name)},
                                         {"about", to_value(signature_.about)},
                                         {"inputs", list_of(signature_.inputs, port_record)},
                                         {"outputs", list_of(signature_.outputs, port_record)},
                                         {"on_request", to_value(on_request)},
                                         {"files", to_value(Words(files.begin(), files.end()))}}));
}

py::object Target::describe_input(const std::string& name) const {
  return to_python(port_record(input_port(signature_, name)));
}

PlanRequest Target::untyped(const Request& request) const {
  PlanRequest wanted;
  for (const auto& [name, given] : request.inputs)
    wanted.inputs.push_back({text_from(name), from_python(given)});
  for (const py::handle name : request.outputs) {
    output_type(signature_, wanted.outputs.emplace_back(text_from(name)));
  }
  if (!request.outputs_are_named) wanted.optional_outputs = wanted.outputs;
  return wanted;
}

void Target::give_types(std::vector<Value::Named>& inputs, const Typing& typing) const {
  for (auto& [name, value] : inputs) {
    if (value) value = typing.typed(value, input_port(signature_, name), "input '" + name + "'");
  }
}

std::shared_ptr<const Plan> Target::plan_for(PlanRequest request) {
  // The plan is for all values of an input that does not steer.
  for (Value::Named& input : request.inputs) {
    if (!input_port(signature_, input.name).steers) input.value = {};
  }
  const Words key = plan_key(signature_, request);
  const std::scoped_lock lock(mutex_);
  if (const auto known = plans_.find(key); known != plans_.end()) return known->second;
  if (plans_.size() == most_plans) plans_.clear();
  return plans_[key] = make_plan(signature_, request, catalog_.library());
}

py::dict Target::run(const Request& request) {
  const PlanRequest given = untyped(request);
  const ReadOptions options = read_options(request.reading);
  Values lent = values_of(given.inputs);
  Values outputs;
  Work work;
  work.perform(request.threads, [&] {
    PlanRequest typed = given;
    give_types(typed.inputs, {catalog_.library(), options, work.cancellation()});
    Values inputs = values_of(typed.inputs);
    const std::shared_ptr<const Plan> plan = plan_for(std::move(typed));
    lent.insert(lent.end(), plan->constants.begin(), plan->constants.end());
    outputs = Run(plan, work.options()).execute(std::move(inputs));
  });
  return by_name(given.outputs, outputs, &lent);
}

Kept::Kept(std::shared_ptr<Target> target)
    : target_(std::move(target)),
      run_(target_->signature_, target_->catalog_.library(), work_.options()) {}

void Kept::update(const Request& request) {
  const PlanRequest given = target_->untyped(request);
  const ReadOptions options = read_options(request.reading);
  std::vector<Value::Named> changed;
  work_.perform(request.threads, [&] {
    changed = given.inputs;
    target_->give_types(changed, {target_->catalog_.library(), options, work_.cancellation()});
  });
  for (const Value::Named& input : changed) {
    Value::Named* before = find_named(inputs_, input.name);
    (before != nullptr ? *before : inputs_.emplace_back()) = input;
  }
  std::erase_if(inputs_, [](const Value::Named& input) { return !input.value; });
}

py::dict Kept::inputs() const { return by_name(names_of(inputs_), values_of(inputs_), nullptr); }

py::dict Kept::run(const Request& request) {
  PlanRequest wanted = target_->untyped(request);
  wanted.inputs = inputs_;
  Values outputs;
  work_.perform(request.threads, [&] { outputs = run_.execute(wanted); });
  return by_name(wanted.outputs, outputs, nullptr);
}

}  // namespace kerf::python
