#include "nodes/compose/notation.h"

#include <kerf/lowercase.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "nodes/draw/paint.h"

namespace kerf::compose {
namespace {

std::string plain_text(const std::string& text) {
  const std::size_t first = std::min(text.find_first_not_of(' '), text.size());
  return lowercase(text.substr(first, text.find_last_not_of(' ') + 1 - first));
}

// Takes from the start of a text what is expected there, with the spaces after it.
class Scanner {
 public:
  explicit Scanner(const std::string& text) : rest_(plain_text(text)) {}

  bool word(std::string_view expected) {
    const bool found = rest_.starts_with(expected);
    if (found) skip(expected.size());
    return found;
  }
  template <class Number>
  bool number(Number& read) {
    const auto [end, status] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), read);
    skip(end - rest_.data());
    return status == std::errc();
  }
  bool done() const { return rest_.empty(); }

 private:
  void skip(std::size_t size) { rest_.erase(0, rest_.find_first_not_of(' ', size)); }

  std::string rest_;
};

// As CSS defines them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 28> named_colors{{
    {"white", "#fff"},         {"black", "#000"},        {"gray", "#808080"},
    {"grey", "#808080"},       {"lightgray", "#d3d3d3"}, {"lightgrey", "#d3d3d3"},
    {"whitesmoke", "#f5f5f5"}, {"silver", "#c0c0c0"},    {"ivory", "#fffff0"},
    {"beige", "#f5f5dc"},      {"red", "#f00"},          {"maroon", "#800000"},
    {"orange", "#ffa500"},     {"yellow", "#ff0"},       {"olive", "#808000"},
    {"lime", "#0f0"},          {"green", "#008000"},     {"teal", "#008080"},
    {"cyan", "#0ff"},          {"blue", "#00f"},         {"lightblue", "#add8e6"},
    {"navy", "#000080"},       {"purple", "#800080"},    {"magenta", "#f0f"},
    {"pink", "#ffc0cb"},       {"brown", "#a52a2a"},     {"transparent", "#0000"},
    {"none", "#0000"},
}};

// In a form that draw::parse_color knows, if it is a colour at all.
std::string spelled_out(std::string color) {
  for (const auto& [name, code] : named_colors) {
    if (color == name) color = code;
  }
  if (color.starts_with("rgb(") && color.ends_with(')')) {
    return plain_text(color.substr(4, color.size() - 5));
  }
  // A # begins a comment in YAML, so people leave it out.
  if (color.size() == 6 && color.find_first_not_of("0123456789abcdef") == std::string::npos) {
    return '#' + color;
  }
  if (!color.starts_with('#') || color.size() > 5) return color;
  std::string doubled = "#";
  for (const char digit : color.substr(1)) doubled.append(2, digit);
  return doubled;
}

}  // namespace

Grid parse_size(const std::string& text) {
  Scanner scanner(text);
  Index width = 0;
  bool valid = scanner.number(width);
  Index height = width;
  if (scanner.word("x") || scanner.word("×") || scanner.word(",")) valid &= scanner.number(height);
  scanner.word("px");
  if (!valid || !scanner.done() || std::min(width, height) < 1) {
    throw Error("'", text, "' is not a size. Give pixels, as in 1200x800, or 1000 for a square.");
  }
  if (std::max(width, height) > 65500 || width * height > 500'000'000) {
    throw Error("size ", text, " is too large. The most is 65500 on a side, and 500 megapixels.");
  }
  return Grid::picture(width, height);
}

Index Margin::pixels(Index length) const {
  return std::llround(std::min(amount * (is_share ? static_cast<double>(length) : 1), 1e12));
}

Margin parse_margin(const std::string& text) {
  Scanner scanner(text);
  Margin margin;
  const bool valid = scanner.number(margin.amount) && margin.amount >= 0;
  if (scanner.word("%")) {
    margin = {margin.amount / 100, true};
  } else {
    margin.is_share = !scanner.word("px") && margin.amount < 1;
  }
  if (valid && scanner.done() && std::isfinite(margin.amount)) return margin;
  throw Error("'", text, "' is not a margin. Give a share, as in 5% or 0.05, or pixels, as in 40.");
}

Rgba parse_rgba(const std::string& text) {
  const auto refusal = [&] {
    return Error("'", text, "' is not a colour. Give a name such as white, grey or black, ",
                 "transparent, '#f5f5f5', or whole numbers up to 255, as in 245,245,245.");
  };
  draw::Color given;
  try {
    given = draw::parse_color(spelled_out(plain_text(text)));
  } catch (const Error&) {
    throw refusal();
  }
  if (given.size() == 1) given = draw::Color(3, given[0]);
  if (given.size() == 3) given.push_back(255);
  const auto is_byte = [](double n) { return n >= 0 && n <= 255 && n == std::floor(n); };
  if (given.size() != 4 || !std::ranges::all_of(given, is_byte)) throw refusal();
  return {given[0], given[1], given[2], given[3]};
}

}  // namespace kerf::compose
