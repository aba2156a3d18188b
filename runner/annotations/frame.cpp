#include "runner/annotations/frame.h"

#include <kerf/grid.h>

#include "runner/annotations/json.h"
#include "runner/values/formats.h"

namespace kerf::annotations {
namespace {

// The reader's output of that name, if it has one.
Value from_header(const Photo& photo, const char* output, Library& library) {
  const Node& reader = reader_for(builtin_type("image"), photo.file, library);
  if (find_named(reader.outputs, output) == nullptr) return {};
  return call_node(reader, {{"path", Value::of_text(photo.file)}}, nullptr, output);
}

// Keypoints come in threes, and those whose third is 0 have no place.
void move_points(Json& numbers, std::size_t step, const Frame& frame) {
  for (std::size_t i = 0; i + step <= numbers.size(); i += step) {
    if (step == 3 && numbers[i + 2] == 0) continue;
    const auto [x, y] = frame.shown(numbers[i].get<double>(), numbers[i + 1].get<double>());
    numbers[i] = x;
    numbers[i + 1] = y;
  }
}

Value counts_in(const Json& segmentation) {
  const Json& counts = segmentation.at("counts");
  return counts.is_string() ? Value::of_text(counts.get<std::string>())
                            : Array::of(counts.get<std::vector<double>>()).value();
}

void move_runs(Json& segmentation, const Frame& frame, Library& library) {
  const bool swapped = frame.turn >= 5;
  const Value stored =
      run_lengths(swapped ? frame.height : frame.width, swapped ? frame.width : frame.height,
                  {{1, counts_in(segmentation)}});
  const Value painted = call_node(library.node("outline.paint_runs"), {{"", stored}});
  const Value turned =
      call_node(library.node("io.upright"), {{"", painted}, {"orientation", to_value(frame.turn)}});
  const Value objects = call_node(library.node("outline.encode_runs"), {{"", turned}})["objects"];
  segmentation["size"] = {frame.height, frame.width};
  if (objects.size() > 0) segmentation["counts"] = objects.at(0)["counts"].text();
}

}  // namespace

std::array<double, 2> Frame::shown(double x, double y) const {
  if (turn >= 5) std::swap(x, y);
  return {turn % 4 >= 2 ? static_cast<double>(width) - x : x,
          turn % 4 == 3 || turn % 4 == 0 ? static_cast<double>(height) - y : y};
}

std::array<double, 4> Frame::shown(const std::array<double, 4>& box) const {
  if (turn == 1) return box;
  const auto a = shown(box[0], box[1]);
  const auto b = shown(box[0] + box[2], box[1] + box[3]);
  return box_around({a[0], a[1], b[0], b[1]});
}

Frame frame_of(const Photo& photo, const Value& image, bool stored, Library& library) {
  const Grid grid(image ? image["grid"] : from_header(photo, "grid", library));
  Frame frame{grid.width(), grid.height()};
  const auto fits = [&](bool swapped) {
    return photo.width <= 0 || photo.height <= 0 ||
           (photo.width == (swapped ? frame.height : frame.width) &&
            photo.height == (swapped ? frame.width : frame.height));
  };
  if (!stored && fits(false)) return frame;
  if (const Value turn = from_header(photo, "orientation", library)) frame.turn = number<int>(turn);
  if (fits(frame.turn >= 5)) return frame;
  throw Error("the labels are for a photo of ", photo.width, "x", photo.height, ", but ",
              photo.file, " is ",
              stored && frame.turn >= 5 ? concat("stored as ", frame.height, "x", frame.width)
                                        : grid.size_text(),
              ". Use the photos that were labelled.");
}

std::array<double, 4> shown_box(const Dataset& dataset, const Object& object, const Frame& frame) {
  std::array<double, 4> box = object.box;
  for (std::size_t i = 0; dataset.format == Format::yolo && i < 4; ++i) {
    box[i] *=
        static_cast<double>((i % 2 == 0) == (frame.turn < 5) ? frame.width : frame.height) / 100;
  }
  return frame.shown(box);
}

std::string shown_json(const std::string& json, const Frame& frame, Library& library) try {
  if (frame.turn == 1) return json;
  Json entry = Json::parse(json);
  for (const auto& member : entry.items()) {
    const std::string& key = member.key();
    Json& value = member.value();
    if (key == "bbox") value = frame.shown(value.get<std::array<double, 4>>());
    if (key == "keypoints") move_points(value, 3, frame);
    if (key == "segmentation" && value.is_object()) move_runs(value, frame, library);
    if ((key != "segmentation" && key != "points") || !value.is_array()) continue;
    for (Json& part : value) move_points(part, 2, frame);
  }
  return entry.dump();
} catch (const Json::exception&) {
  throw Error("it cannot be turned upright, for its coordinates are not lists of numbers.");
}

Value crowd_counts(const std::string& json) try {
  Json entry = Json::parse(json);
  const Json segmentation = take(entry, "segmentation");
  return segmentation.is_object() ? counts_in(segmentation) : Value();
} catch (const Json::exception&) {
  throw Error("its 'counts' is neither text nor a list of numbers.");
}

Value run_lengths(Index width, Index height, const std::vector<std::pair<Index, Value>>& objects) {
  Values all;
  for (const auto& [label, counts] : objects) {
    all.push_back(Value::record("any", {{"label", to_value(label)}, {"counts", counts}}));
  }
  return Value::record("outline.run_lengths", {{"width", to_value(width)},
                                               {"height", to_value(height)},
                                               {"objects", Value::list(std::move(all))}});
}

}  // namespace kerf::annotations
