#include "nodes/refine/plot/sketch.h"

#include <algorithm>
#include <cmath>

#include "nodes/refine/eight_bit.h"

namespace kerf::refine {
namespace {

// Strokes through points whose two digits are x (0 to 4) and y (0 to 8), with a space between
// strokes.
std::string_view glyph(char letter) {
  switch (letter) {
    case '0': return "103041473818070110";
    case '1': return "122028 1838";
    case '2': return "01103041430848";
    case '3': return "0110304143344547381807 2434";
    case '4': return "3830050646";
    case '5': return "400003334447381807";
    case '6': return "3010020718384744331304";
    case '7': return "004018";
    case '8': return "14030110304143341405071838474534";
    case '9': return "1838464130100104153544";
    case '+': return "0444 2226";
    case '-': return "0434";
    case '.': return "2728";
    case '%': return "4008 0010120200 3646483836";
    case 'e': return "054544331304071838";
    case 'C': return "4130100107183847";
    case 'H': return "0008 4048 0444";
    case 'P': return "08003041433404";
    default: return "";
  }
}

double distance_to_segment(Spot spot, Spot from, Spot to) {
  const Spot along{to.x - from.x, to.y - from.y};
  const Spot off{spot.x - from.x, spot.y - from.y};
  const double length = along.x * along.x + along.y * along.y;
  const double t =
      length > 0 ? std::clamp((off.x * along.x + off.y * along.y) / length, 0.0, 1.0) : 0;
  const Spot gap{off.x - t * along.x, off.y - t * along.y};
  return std::sqrt(gap.x * gap.x + gap.y * gap.y);
}

}  // namespace

Sketch::Sketch(Index width, Index height, Context& context)
    : sheet_(interleaved_field(Grid::picture(width, height), 3, KERF_UINT8, context)),
      last_{width - 1.0, height - 1.0} {
  std::fill_n(writable_row<std::uint8_t>(sheet_, 0), width * height * 3, 255);
}

void Sketch::clip(Spot top_left, Spot bottom_right) {
  first_ = top_left;
  last_ = bottom_right;
}

template <class Coverage>
void Sketch::shade(Spot top_left, Spot bottom_right, Color color, const Coverage& coverage) {
  const auto left = cast_element<Index>(std::ceil(std::max(first_.x, top_left.x)));
  const auto top = cast_element<Index>(std::ceil(std::max(first_.y, top_left.y)));
  const auto right = cast_element<Index>(std::floor(std::min(last_.x, bottom_right.x)));
  const auto bottom = cast_element<Index>(std::floor(std::min(last_.y, bottom_right.y)));
  for (Index y = top; y <= bottom; ++y) {
    auto* row = writable_row<Color>(sheet_, y);
    for (Index x = left; x <= right; ++x) {
      const double share = coverage(Spot{static_cast<double>(x), static_cast<double>(y)});
      for (int c = 0; c < 3; ++c) {
        row[x][c] = cast_element<std::uint8_t>(row[x][c] + share * (color[c] - row[x][c]) + 0.5);
      }
    }
  }
}

void Sketch::line(Spot from, Spot to, const Pen& pen) {
  const double reach = pen.width / 2 + 0.5;
  shade({std::min(from.x, to.x) - reach, std::min(from.y, to.y) - reach},
        {std::max(from.x, to.x) + reach, std::max(from.y, to.y) + reach}, pen.color,
        [&](Spot spot) {
          return pen.opacity * std::clamp(reach - distance_to_segment(spot, from, to), 0.0, 1.0);
        });
}

void Sketch::path(std::span<const Spot> spots, const Pen& pen) {
  for (std::size_t i = 1; i < spots.size(); ++i) line(spots[i - 1], spots[i], pen);
}

void Sketch::rectangle(Spot top_left, Spot bottom_right, Color color) {
  shade(top_left, bottom_right, color, [](Spot /*spot*/) { return 1.0; });
}

void Sketch::text(std::string_view text, Spot at, double anchor, Color color) {
  constexpr double unit = 1.25;
  constexpr double advance = 8;
  Spot corner{std::round(at.x - anchor * (advance * text.size() - 3)), std::round(at.y - 4 * unit)};
  for (const char letter : text) {
    std::vector<Spot> stroke;
    for (std::string_view rest = glyph(letter); !rest.empty();) {
      stroke.push_back({corner.x + unit * (rest[0] - '0'), corner.y + unit * (rest[1] - '0')});
      rest.remove_prefix(2);
      if (!rest.empty() && rest[0] != ' ') continue;
      path(std::exchange(stroke, {}), {color, 1});
      rest.remove_prefix(rest.empty() ? 0 : 1);
    }
    corner.x += advance;
  }
}

}  // namespace kerf::refine
