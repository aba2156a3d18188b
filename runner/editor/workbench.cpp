#include "runner/editor/workbench.h"

namespace kerf::editor {
namespace {

constexpr Index least_for_draft = 500'000;  // Fewer pixels are made exact within a frame.
constexpr std::size_t longest_text = 4000;

std::string result_frame(const Value& result, const Camera& camera) {
  const Json head{{"layer", "result"}};
  if (!result) return frame(head);
  return ValueType::of(result).is_a("labels") ? camera.labels(result, head)
                                              : camera.pixels(result, head);
}

}  // namespace

Workbench::Workbench(std::shared_ptr<Edition> edition, const Album& album, Index number)
    : subject_(std::move(edition), album, number),
      run_(*subject_.edition().target, subject_.edition().library(),
           {&cancellation_, {&drafts_, &times_}}) {}

Index Workbench::interrupt() {
  const std::scoped_lock lock(mutex_);
  cancellation_.request();
  return ++turn_;
}

void Workbench::run(Index turn, const Request& request, const Send& send) {
  const std::scoped_lock working(working_);
  const auto update = [&](const auto& change) {
    const std::scoped_lock lock(mutex_);
    if (turn != turn_) throw Cancelled();
    change();
  };
  update([&] { cancellation_.reset(); });
  const Stopwatch watch;
  const Camera camera(subject_.photo(), request.window, subject_.edition().library());
  const Port* paint = find_named(subject_.edition().target->inputs, request.paint);
  const Values records = paint != nullptr && is_painted(paint->type)
                             ? subject_.records(request.marks, *paint, &cancellation_)
                             : Values();
  update([&] { shown_.records = records; });
  send(camera.marks(records, {{"layer", "marks"}}));

  const Index pixels = Grid(subject_.photo()["grid"]).size();
  const bool wants_draft =
      pixels >= least_for_draft && request.show == subject_.edition().result().name;
  drafts_.expect(wants_draft ? pixels : 0, [&](const Value& mask) {
    send(camera.labels(mask, {{"layer", "result"}, {"draft", true}}));
  });
  PlanRequest asked = outputs_for(request.show);
  asked.inputs = subject_.inputs(request.marks, &cancellation_);
  const Values values = run_.execute(asked);
  const Value result = viewable(values[0]);
  update([&] { shown_.result = result; });
  send(result_frame(result, camera));
  Json told = report(asked, values);
  told["seconds"] = watch.elapsed();
  if (!result && values[0]) {
    told["text"] = printed_value(values[0], subject_.edition().library()).substr(0, longest_text);
  }
  send(frame({{"report", told}}));
}

// Beside an output come the pipeline's numbers and paths. An inner value comes alone, so that it
// can be seen when a later node fails.
PlanRequest Workbench::outputs_for(const std::string& show) const {
  const std::vector<Port>& outputs = subject_.edition().target->outputs;
  PlanRequest asked{{}, {show}};
  if (find_named(outputs, show) == nullptr) return asked;
  for (const Port& port : outputs) {
    if (!port.type.is_a("float") && !port.type.is_a("points")) continue;
    asked.outputs.push_back(port.name);
    asked.optional_outputs.push_back(port.name);
  }
  return asked;
}

Json Workbench::report(const PlanRequest& asked, const Values& values) {
  Json told{{"type", values[0].type()},
            {"times", times_.take()},
            {"numbers", Json::object()},
            {"paths", Json::array()}};
  if (const Value grid = values[0].find("grid")) told["size"] = Grid(grid).size_text();
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (!values[i]) continue;
    if (values[i].type() == "points") {
      told["paths"].push_back(Array(values[i]).to_vector<double>());
    } else {
      told["numbers"][asked.outputs[i]] = number(values[i]);
    }
  }
  return told;
}

// A list shows its first item.
Value Workbench::viewable(Value value) {
  while (value.is(KERF_LIST) && value.size() > 0) value = value.at(0);
  if (!value) return {};
  const Value grid = value.find("grid");
  if (grid && (Grid(grid).rank() == 1 || Grid(grid).size() == 0)) return {};
  if (ValueType::of(value).is_a("labels") && Grid(grid).rank() == 2) return value;
  return picture_of(value, subject_.edition().library());
}

void Workbench::look(const Words& layers, const Window& window, const Send& send) {
  std::unique_lock lock(mutex_);
  const Shown shown = shown_;
  lock.unlock();
  const Camera camera(subject_.photo(), window, subject_.edition().library());
  for (const std::string& layer : layers) {
    if (layer == "photo") send(camera.pixels(subject_.picture(), {{"layer", layer}}));
    if (layer == "marks") send(camera.marks(shown.records, {{"layer", layer}}));
    if (layer == "result") send(result_frame(shown.result, camera));
  }
}

Value Workbench::painted(const Marks& marks, const Port& input) {
  const std::scoped_lock working(working_);
  return subject_.painted(marks, input, nullptr);
}

}  // namespace kerf::editor
