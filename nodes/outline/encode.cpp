#include "nodes/outline/encode.h"

#include <algorithm>

#include "nodes/refine/pictures/label_colors.h"

namespace kerf::outline {
namespace {

std::string json_points(const Ring& ring) {
  std::string text;
  for (const Point& p : ring) text += concat(text.empty() ? "[" : ",[", p.x, ",", p.y, "]");
  return concat(R"("points": [)", text, "]");
}

std::string svg_path(const Ring& ring) {
  std::string text;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Point& p = ring[i];
    text += i == 0                 ? concat("M", p.x, " ", p.y)
            : p.y == ring[i - 1].y ? concat("H", p.x)
            : p.x == ring[i - 1].x ? concat("V", p.y)
                                   : concat("L", p.x, " ", p.y);
  }
  return ring.empty() ? "" : text + "Z";
}

std::string svg_color(std::int32_t label) {
  const refine::Color color = refine::label_color(label);
  std::string text = "#";
  for (const std::uint8_t byte : color) {
    text += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  }
  return text;
}

}  // namespace

std::string as_json(const Outlines& outlines) {
  std::string text = concat(R"({"width": )", outlines.width, R"(, "height": )", outlines.height,
                            R"(, "polygons": [)");
  for (const Polygon& polygon : outlines.polygons) {
    text += concat(text.back() == '[' ? "\n" : ",\n", R"(  {"label": )", polygon.label,
                   R"(, "parent": )", polygon.parent, ", ", json_points(polygon.outer),
                   R"(, "holes": [)");
    for (const Ring& hole : polygon.holes) {
      text += concat(text.back() == '[' ? "{" : ", {", json_points(hole), "}");
    }
    text += "]}";
  }
  return text + "\n]}\n";
}

std::string as_svg(const Outlines& outlines) {
  const bool plain =
      std::ranges::all_of(outlines.polygons, [](const Polygon& one) { return one.label == 1; });
  std::string text = concat(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", outlines.width,
                            R"(" height=")", outlines.height, R"(" viewBox="0 0 )", outlines.width,
                            " ", outlines.height, R"(" fill-rule="evenodd">)", "\n");
  for (const Polygon& polygon : outlines.polygons) {
    text += concat(R"(  <path data-label=")", polygon.label, R"(" fill=")",
                   svg_color(plain ? 0 : polygon.label), R"(" d=")", svg_path(polygon.outer));
    for (const Ring& hole : polygon.holes) text += svg_path(hole);
    text += "\"/>\n";
  }
  return text + "</svg>\n";
}

}  // namespace kerf::outline
