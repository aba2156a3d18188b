#include "nodes/refine/plot/chart.h"

#include <cmath>

namespace kerf::refine {
namespace {

Axis with_margin(Axis axis) {
  if (axis.low > axis.high) axis.low = axis.high = 0;
  const double margin = axis.high > axis.low ? (axis.high - axis.low) * 0.04
                                             : std::max(1.0, std::abs(axis.low) / 100);
  axis.low -= margin;
  axis.high += margin;
  return axis;
}

struct Tick {
  double at;
  std::string text;
};

// At multiples of 1, 2 or 5 times a power of ten.
std::vector<Tick> ticks_of(const Axis& axis) {
  const auto [offset, gain] = axis.unit;
  const double low = offset + gain * axis.low;
  const double high = offset + gain * axis.high;
  const double least = (high - low) / 8;
  const double power = std::pow(10, std::floor(std::log10(least)));
  const double step = power * (least > 5 * power ? 10 : least > 2 * power ? 5 : 2);
  std::vector<Tick> ticks;
  for (int i = 0; i <= 8; ++i) {
    const double value = (std::ceil(low / step) + i) * step;
    if (!(value <= high)) break;
    std::array<char, 32> digits{};
    char* end =
        std::to_chars(digits.begin(), digits.end(), value, std::chars_format::general, 8).ptr;
    ticks.push_back({(value - offset) / gain, {digits.data(), end}});
  }
  return ticks;
}

}  // namespace

Chart::Chart(Axis x, Axis y, Index width, Context& context)
    : Sketch(width, width * 4 / 5, context),
      x_(with_margin(std::move(x))),
      y_(with_margin(std::move(y))),
      top_left_{24, 34},
      bottom_right_{width - 24.0, image().grid().height() - 50.0} {
  constexpr Color ink{70, 74, 82};
  constexpr Pen rule{{226, 229, 234}, 1};
  const std::vector<Tick> rows = ticks_of(y_);
  for (const Tick& tick : rows) top_left_.x = std::max(top_left_.x, 24.0 + 8 * tick.text.size());
  const auto [left, top] = top_left_;
  const auto [right, bottom] = bottom_right_;
  rectangle(top_left_, bottom_right_, {249, 250, 252});
  for (const Tick& tick : ticks_of(x_)) {
    const double column = std::round(at(tick.at, 0).x);
    line({column, top}, {column, bottom}, rule);
    text(tick.text, {column, bottom + 15}, 0.5, ink);
  }
  for (const Tick& tick : rows) {
    const double row = std::round(at(0, tick.at).y);
    line({left, row}, {right, row}, rule);
    text(tick.text, {left - 9, row}, 1, ink);
  }
  path(std::array<Spot, 3>{{{left, top}, {left, bottom}, {right, bottom}}}, {{150, 155, 164}, 1});
  text(x_.title, {right, bottom + 35}, 1, ink);
  text(y_.title, {left, top - 15}, 0, ink);
  clip({left + 1, top}, {right, bottom - 1});
}

Spot Chart::at(double x, double y) const {
  return {std::lerp(top_left_.x, bottom_right_.x, (x - x_.low) / (x_.high - x_.low)),
          std::lerp(bottom_right_.y, top_left_.y, (y - y_.low) / (y_.high - y_.low))};
}

}  // namespace kerf::refine
