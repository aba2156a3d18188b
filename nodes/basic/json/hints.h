// A box and strokes as people and other programs write them in JSON. One object may hold both.
#pragma once

#include <kerf/context.h>

#include <nlohmann/json_fwd.hpp>

namespace kerf::basic {

// Four named numbers, or a member "box" or "bbox" that has them or is [x, y, width, height].
Value box_in(const nlohmann::ordered_json& json);

// {"object": LINES, "background": LINES, "width": 3}, where a line is [[x, y], ...]. The size of
// the picture is not known yet, so the result is one clear pixel whose `file` holds the `lines`:
// a record of the `width` and two lists of points. select.hints and select.marks draw them.
Value strokes_in(const nlohmann::ordered_json& json, const std::string& path, Context& context);

// Whether it has any of those keys.
bool has_lines(const nlohmann::ordered_json& json);

}  // namespace kerf::basic
