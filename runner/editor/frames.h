// What the page is sent to draw. Nodes make each picture, for the part that is on the screen.
//
// A frame is the lengths of its two parts as uint32, a head of JSON, and a body: RGB or RGBA
// pixels, or the runs of view.runs as int32.
#pragma once

#include <kerf/geometry.h>

#include "runner/editor/marks.h"
#include "runner/values/formats.h"

namespace kerf::editor {

// In the pixels of the photograph, of which `step` by `step` make one that is sent.
struct Window {
  // Throws a Mistake unless it lies in the photograph and is about the size of a screen.
  static Window from(const Json& json, const Grid& photo);

  // The inputs of a node of `view`.
  std::vector<Value::Named> on(const Value& photo) const;
  Index columns() const { return (box[2] + step - 1) / step; }
  Index rows() const { return (box[3] + step - 1) / step; }

  std::array<Index, 4> box;
  Index step;
};

using Send = std::function<void(const std::string& frame)>;

std::string frame(const Json& head, std::string_view body = {});

class Camera {
 public:
  // `photo` gives the window its meaning.
  Camera(Value photo, const Window& window, Library& library)
      : photo_(std::move(photo)), window_(window), library_(library) {}

  // `head` is filled up with the window and the body's layout.
  std::string pixels(const Value& picture, Json head) const;
  std::string labels(const Value& labels, Json head) const;
  // From the records of view.marks.
  std::string marks(const Values& records, Json head) const;

 private:
  std::string with_window(Json head, const Value& body) const;

  Value photo_;
  Window window_;
  Library& library_;
};

}  // namespace kerf::editor
