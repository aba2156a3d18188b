#include "runner/editor/subject.h"

#include <kerf/geometry.h>

#include <cmath>

namespace kerf::editor {
namespace {

std::string text_in_pixels(const Value& value, const Grid& grid) {
  const Value percent = value.find("percent");
  const Box box{Array(value["bounds"]).to_vector<double>(),
                percent ? Array(percent).to_vector<std::uint8_t>() : std::vector<std::uint8_t>()};
  Box plain;
  for (std::size_t i = 0; i < box.bounds.size(); ++i)
    plain.bounds.push_back(std::round(100 * box.in_pixels(i, grid)) / 100);
  return plain.text();
}

}  // namespace

Subject::Subject(std::shared_ptr<Edition> edition, const Album& album, Index number)
    : edition_(std::move(edition)), item_(album.item(number)), reading_(album.reading()) {
  given_ = read(item_.settings);
  find_photo();
  picture_ = picture_of(photo(), edition_->library());
  tools_ = std::make_unique<Tools>(edition_->library().installation(), photo());
  describe();
}

void Subject::find_photo() {
  const Signature& target = *edition_->target;
  for (const char* type : {"image", "field"}) {
    for (const Port& port : target.inputs) {
      const Value::Named* given = find_named(given_, port.name);
      if (photo() || given == nullptr || is_painted(port.type)) continue;
      const Value first =
          given->value.is(KERF_LIST) && given->value.size() > 0 ? given->value.at(0) : given->value;
      if (ValueType::of(first).is_a(type)) photo_ = {port.name, first};
    }
  }
  if (!photo()) {
    throw Mistake("kerf edit needs a picture to show, such as image=photo.jpg. The inputs of ",
                  target.name, " are ", join(names_of(target.inputs), ", "), ".");
  }
  const Grid grid(photo()["grid"]);
  if (grid.rank() == 2 && grid.size() > 0) return;
  throw Mistake(grid.name(photo_.name), " is ", grid.size_text(), ", but kerf edit shows pictures.",
                grid.rank() == 3 ? " Add slice=N to edit one slice of a volume." : "");
}

void Subject::describe() {
  const Grid grid(photo()["grid"]);
  Json texts = Json::object();
  for (const Setting& setting : item_.settings) {
    Json& text = texts[setting.name];
    text = text.is_null() ? setting.text : concat(text.get<std::string>(), ",", setting.text);
  }
  for (const auto& [name, value] : given_) {
    if (value.type() == "box") texts[name] = text_in_pixels(value, grid);
    if (value.type() != "points") continue;
    Words points;
    const std::vector<double> at = Array(value).to_vector<double>();
    for (std::size_t i = 0; i + 1 < at.size(); i += 2)
      points.push_back(concat(at[i], ",", at[i + 1]));
    texts[name] = join(points, ";");
  }
  description_ = {{"width", grid.width()}, {"height", grid.height()}, {"given", texts}};
}

Value Subject::kept(const std::string& key, const std::string& made_from,
                    const std::function<Value()>& make) {
  Kept& slot = kept_[key];
  if (!slot.value || slot.made_from != made_from) slot = {made_from, make()};
  return slot.value;
}

std::vector<Value::Named> Subject::read(const std::vector<Setting>& settings) {
  Library& library = edition_->library();
  std::vector<Value::Named> values;
  for (const auto& [name, given] : read_settings(settings, *edition_->target, library)) {
    // Files and literals are kept apart, so that undoing a change reads nothing again.
    const std::string key = concat(given.files().empty() ? "literal " : "files ", name);
    values.push_back({name, kept(key, concat(given.spelling()), [&, &from = given] {
                        return from.load(library, nullptr, reading_);
                      })});
  }
  return values;
}

std::vector<Setting> Subject::settings(const Marks& marks) const {
  return marks.applied_to(item_.settings, *edition_->target);
}

Value Subject::given_marks(const Port& input) {
  Library& library = edition_->library();
  Value seeds = find_named(given_, input.name)->value;
  if (!input.type.is_a("seeds")) {
    seeds =
        call_node(library.node("select.hints"),
                  {{"like", photo()}, {input.type.name(), seeds}, {"required", to_value(false)}});
  }
  require_same_shape(Grid(seeds["grid"]), input.name, Grid(photo()["grid"]), photo_.name);
  const Value runs = call_node(library.node("view.runs"), {{"like", photo()}, {"labels", seeds}});
  return Value::record("mark", {{"runs", runs}});
}

Values Subject::records(const Marks& marks, const Port& input, const Cancellation* cancellation) {
  Values records;
  if (find_named(given_, input.name) != nullptr && !marks.json()["values"].contains(input.name))
    records.push_back(kept("given " + input.name, {}, [&] { return given_marks(input); }));
  for (const Json& mark : marks.drawn(input)) {
    std::vector<Value::Named> fields{{"label", to_value(mark["label"].get<Index>())}};
    if (mark.contains("tool")) {
      fields.push_back({"runs", tools_->area(mark["tool"], mark["values"], cancellation)});
    } else {
      fields.push_back({"line", Points{2, mark["line"].get<std::vector<double>>()}.value()});
      fields.push_back({"width", to_value(mark["width"].get<double>())});
    }
    records.push_back(Value::record("mark", std::move(fields)));
  }
  return records;
}

Value Subject::painted(const Marks& marks, const Port& input, const Cancellation* cancellation) {
  const Json made_from{marks.drawn(input), marks.json()["values"].contains(input.name)};
  return kept("painted " + input.name, json_text(made_from), [&] {
    return call_node(
        edition_->library().node("view.marks"),
        {{"like", photo()}, {"marks", Value::list(records(marks, input, cancellation))}},
        cancellation, input.type.name());
  });
}

std::vector<Value::Named> Subject::inputs(const Marks& marks, const Cancellation* cancellation) {
  std::vector<Value::Named> values = read(settings(marks));
  for (const Port& port : edition_->target->inputs) {
    if (!marks.drawn(port).empty())
      values.push_back({port.name, painted(marks, port, cancellation)});
  }
  return values;
}

}  // namespace kerf::editor
