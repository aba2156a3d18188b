#include "runner/editor/frames.h"

#include <kerf/image.h>

#include "runner/job/packing.h"

namespace kerf::editor {

Window Window::from(const Json& json, const Grid& photo) {
  constexpr Index most_cells = 20'000'000;
  const Window window{json.at("box").get<std::array<Index, 4>>(), json.at("step").get<Index>()};
  const auto [x, y, width, height] = window.box;
  if (x < 0 || y < 0 || width < 1 || height < 1 || width > photo.width() - x ||
      height > photo.height() - y || window.step < 1 || window.step > 1 << 20 ||
      window.columns() * window.rows() > most_cells) {
    throw Mistake("the window must lie in the picture, and have at most ", most_cells, " cells.");
  }
  return window;
}

std::vector<Value::Named> Window::on(const Value& photo) const {
  return {{"like", photo},
          {"box", Box{std::vector<double>(box.begin(), box.end())}.value()},
          {"step", to_value(step)}};
}

std::string frame(const Json& head, std::string_view body) {
  const std::string text = json_text(head);
  Packer packer;
  packer.fixed(static_cast<std::uint32_t>(text.size()));
  packer.fixed(static_cast<std::uint32_t>(body.size()));
  packer.bytes.append(text).append(body);
  return std::move(packer.bytes);
}

std::string Camera::pixels(const Value& picture, Json head) const {
  std::vector<Value::Named> inputs = window_.on(photo_);
  inputs.push_back({"image", picture});
  const Value shown = call_node(library_.node("view.pixels"), inputs);
  head["alpha"] = Image(picture).has_alpha();
  head["channels"] = Array(shown).shape().back();
  return with_window(std::move(head), shown);
}

std::string Camera::labels(const Value& labels, Json head) const {
  std::vector<Value::Named> inputs = window_.on(photo_);
  inputs.push_back({"labels", labels});
  head["mask"] = ValueType::of(labels).is_a("mask");
  return with_window(std::move(head), call_node(library_.node("view.runs"), inputs));
}

std::string Camera::marks(const Values& records, Json head) const {
  std::vector<Value::Named> inputs = window_.on(photo_);
  inputs.push_back({"marks", Value::list(records)});
  const Value seeds = call_node(library_.node("view.marks"), inputs, nullptr, "seeds");
  return with_window(std::move(head),
                     call_node(library_.node("view.runs"), {{"like", seeds}, {"labels", seeds}}));
}

std::string Camera::with_window(Json head, const Value& body) const {
  head["window"] = {{"box", window_.box}, {"step", window_.step}};
  const Array array(body);
  return frame(head, {reinterpret_cast<const char*>(array.bytes()),
                      static_cast<std::size_t>(array.size() * size_of(array.dtype()))});
}

}  // namespace kerf::editor
