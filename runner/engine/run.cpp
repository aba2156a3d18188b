#include "runner/engine/run.h"

#include <algorithm>
#include <unordered_map>

#include "runner/engine/sameness.h"
#include "runner/engine/schedule.h"
#include "runner/engine/threads.h"
#include "runner/engine/whereabouts.h"

namespace kerf {
namespace {

class ObservedCall final : public HostCall {
 public:
  ObservedCall(const Visit& visit, std::span<Observer* const> observers,
               const Cancellation& cancellation, Scratch& kept)
      : HostCall(&cancellation, &kept), visit_(visit), observers_(observers) {
    for (Observer* observer : observers_) observer->node_began(visit_);
  }
  ~ObservedCall() override {
    for (Observer* observer : observers_) observer->node_ended(visit_, bytes_allocated());
  }

 private:
  void logged(const char* message) override {
    for (Observer* observer : observers_) observer->logged(visit_, message);
  }
  void progressed(double fraction) override {
    for (Observer* observer : observers_) observer->progressed(visit_, fraction);
  }

  const Visit& visit_;
  std::span<Observer* const> observers_;
};

// The cause comes first, for that is what most users need.
[[noreturn]] void fail(const Visit& visit, std::string_view cause) {
  const Call* call = std::get_if<Call>(&visit.step.work);
  throw Error(cause,
              node_tag(visit.name(), call != nullptr ? call->node->name : "", visit.step.place));
}

}  // namespace

std::string Visit::name() const {
  std::string text = step.path;
  for (const Round* in = round; in != nullptr; in = in->outer) {
    text.insert(in->loop.path.size(), concat("[", in->index, "]"));
  }
  return text;
}

// What one step keeps between its executions.
struct Run::State {
  Scratch scratch;
  std::vector<States> bodies;  // One for all rounds of a `repeat`, or one for each item.
  Values inputs;
  Values outputs;

  bool answers(const Values& asked) const {
    return !outputs.empty() && std::ranges::equal(inputs, asked, plainly_same);
  }
  void drop_scratch() {
    scratch.drop();
    bodies.clear();
  }
  void swap(State& other) noexcept {
    std::swap<kerf_scratch>(scratch, other.scratch);
    bodies.swap(other.bodies);
    inputs.swap(other.inputs);
    outputs.swap(other.outputs);
  }
};

Run::Run(std::shared_ptr<const Plan> plan, Options options)
    : plan_(std::move(plan)),
      options_(std::move(options)),
      cancellation_(options_.cancellation),
      states_(plan_->graph.steps.size()) {}

Run::~Run() = default;

const Value& Run::pending() {
  static const Value marker = Value::of_text("", "pending");
  return marker;
}

Values Run::execute(Values inputs) {
  cancellation_.reset();
  inputs.insert(inputs.end(), plan_->constants.begin(), plan_->constants.end());
  return run_graph(
      plan_->graph, std::move(inputs), cancellation_,
      [this](std::size_t index, Values given) { return top_step(index, std::move(given)); });
}

void Run::take_over(Run& earlier) {
  const std::vector<Step>& old_steps = earlier.plan_->graph.steps;
  std::unordered_map<std::string_view, std::size_t> by_path;
  for (std::size_t i = 0; i < old_steps.size(); ++i) {
    // Glue has no path of its own, and costs little to repeat.
    if (!std::holds_alternative<Glue>(old_steps[i].work)) by_path[old_steps[i].path] = i;
  }
  for (std::size_t i = 0; i < states_.size(); ++i) {
    const Step& now = plan_->graph.steps[i];
    const auto old = by_path.find(now.path);
    if (old == by_path.end()) continue;
    const auto* call = std::get_if<Call>(&now.work);
    const auto* old_call = std::get_if<Call>(&old_steps[old->second].work);
    State& kept = earlier.states_[old->second];
    if (covered_by(now, old_steps[old->second])) {
      states_[i].swap(kept);
    } else if (call != nullptr && old_call != nullptr && call->node == old_call->node) {
      std::swap<kerf_scratch>(states_[i].scratch, kept.scratch);  // It serves any outputs.
    }
  }
}

Values Run::top_step(std::size_t index, Values inputs) {
  const Visit visit{plan_->graph.steps[index], nullptr};
  State& state = states_[index];
  if (std::ranges::find(inputs, pending().raw(), &Value::raw) != inputs.end()) {
    return Values(visit.step.outputs.size(), pending());  // NOLINT: braces would make a list.
  }
  if (options_.shared != nullptr && options_.shared->states_[index].answers(inputs)) {
    return options_.shared->states_[index].outputs;
  }
  try {
    Values outputs = step(visit, state, std::move(inputs));
    if (!options_.keep) state.drop_scratch();
    return outputs;
  } catch (...) {
    state.drop_scratch();
    throw;
  }
}

Values Run::step(const Visit& visit, State& state, Values inputs) {
  if (!options_.keep) return perform(visit, state, std::move(inputs));
  if (state.answers(inputs)) return state.outputs;
  state.outputs.clear();
  state.inputs = inputs;
  return state.outputs = perform(visit, state, std::move(inputs));
}

Values Run::perform(const Visit& visit, State& state, Values inputs) {
  if (std::holds_alternative<Repeat>(visit.step.work))
    return repeat(visit, state, std::move(inputs));
  if (std::holds_alternative<Each>(visit.step.work)) return each(visit, state, inputs);
  try {
    if (const Glue* glue = std::get_if<Glue>(&visit.step.work))
      return {(*glue)(inputs, cancellation_)};
    return call(visit, state, std::move(inputs));
  } catch (const Error& error) {
    fail(visit, error.what());
  }
}

Values Run::call(const Visit& visit, State& state, Values inputs) {
  const Call& work = std::get<Call>(visit.step.work);
  Values outputs;
  {
    ObservedCall host(visit, options_.observers, cancellation_, state.scratch);
    const Whereabouts::NodeNote note(*work.node, &visit.step);
    outputs = call_node(*work.node, std::move(inputs), work.wanted, host);
  }
  for (Observer* observer : options_.observers) {
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (work.wanted[i] != 0) observer->value_made(visit, work.node->outputs[i], outputs[i]);
    }
  }
  return outputs;
}

Values Run::body(const Graph& graph, const Round& round, States& states, Values parameters) {
  return run_graph(graph, std::move(parameters), cancellation_,
                   [&](std::size_t index, Values inputs) {
                     return step({graph.steps[index], &round}, states[index], std::move(inputs));
                   });
}

Values Run::repeat(const Visit& visit, State& state, Values inputs) {
  const Repeat& loop = std::get<Repeat>(visit.step.work);
  const auto rounds = number<Index>(inputs[loop.carries]);
  if (state.bodies.empty()) state.bodies.emplace_back(loop.body.steps.size());
  const auto carried = static_cast<std::ptrdiff_t>(loop.carries);
  Values results(loop.body.results.size());
  std::move(inputs.begin(), inputs.begin() + carried, results.begin());
  for (Index round = 0; round < rounds; ++round) {
    Values parameters = inputs;
    std::move(results.begin(), results.begin() + carried, parameters.begin());
    if (loop.body.parameters[loop.carries] != no_wire) parameters[loop.carries] = to_value(round);
    results.clear();  // Frees the last round's inner values before the next makes its own.
    results =
        body(loop.body, {visit.step, round, visit.round}, state.bodies[0], std::move(parameters));
    if (results.back() && number<bool>(results.back())) break;
  }
  return results;
}

Values Run::each(const Visit& visit, State& state, const Values& inputs) {
  const Each& loop = std::get<Each>(visit.step.work);
  const std::size_t count = inputs[0].size();
  for (std::size_t i = 1; i < loop.lists; ++i) {
    if (inputs[i].size() == count) continue;
    fail(visit, concat("the lists of `each` must be equally long, but have ", count, " and ",
                       inputs[i].size(), " items."));
  }
  std::vector<Values> columns(loop.body.results.size(), Values(count));
  if (options_.keep) state.bodies.resize(count);
  FirstFailure failure(cancellation_);
  parallel_queue(static_cast<Index>(count), [&](Index item) {
    failure.guard(item, [&] {
      Values parameters = inputs;
      for (std::size_t i = 0; i < loop.lists; ++i) parameters[i] = inputs[i].at(item);
      States passing;
      States& states = options_.keep ? state.bodies[item] : passing;
      if (states.empty()) states = States(loop.body.steps.size());
      Values results =
          body(loop.body, {visit.step, item, visit.round}, states, std::move(parameters));
      for (std::size_t i = 0; i < results.size(); ++i) columns[i][item] = std::move(results[i]);
    });
  });
  failure.rethrow();
  Values outputs(columns.size());
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (visit.step.outputs[i] != no_wire) outputs[i] = Value::list(std::move(columns[i]));
  }
  return outputs;
}

}  // namespace kerf
