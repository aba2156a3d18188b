// The names that other programs give to a box's four numbers, as columns or as keys.
#pragma once

#include <kerf/error.h>
#include <kerf/lowercase.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <vector>

namespace kerf {

struct BoxFields {
  std::array<std::size_t, 4> at;  // Places among the names: x, y, width and height.
  bool corners;                   // The last two are the right and the bottom edge instead.
};

// Letter case, punctuation and a leading "box" or "bbox" do not matter.
inline std::optional<BoxFields> find_box_fields(std::vector<std::string> names) {
  for (std::string& name : names) {
    std::erase_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    name = lowercase(name);
    name.erase(0, name.starts_with("bbox") ? 4 : name.starts_with("box") ? 3 : 0);
  }
  // `width` and `height` come last, since beside other fields they are the image's.
  constexpr std::size_t with_corners = 4;
  constexpr std::array<std::array<std::string_view, 4>, 9> spellings{{
      {"xmin", "ymin", "xmax", "ymax"},
      {"x0", "y0", "x1", "y1"},
      {"x1", "y1", "x2", "y2"},
      {"left", "top", "right", "bottom"},
      {"x", "y", "w", "h"},
      {"bx", "by", "width", "height"},  // ImageJ, whose x and y are the centre.
      {"xmin", "ymin", "width", "height"},
      {"left", "top", "width", "height"},
      {"x", "y", "width", "height"},
  }};
  for (std::size_t i = 0; i < spellings.size(); ++i) {
    BoxFields fields{{}, i < with_corners};
    std::ranges::transform(spellings[i], fields.at.begin(), [&](std::string_view name) {
      return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    });
    if (std::ranges::max(fields.at) < names.size()) return fields;
  }
  return {};
}

}  // namespace kerf
