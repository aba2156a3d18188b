#include "nodes/io/labels/mask_level.h"

#include <kerf/image.h>
#include <kerf/strips.h>

#include <bitset>

namespace kerf::io {
namespace {

// Of the runs of one value along the rows.
struct Runs {
  Index faint = 0;  // Those above 0 that half of white would leave out.
  Index faint_and_long = 0;
  std::bitset<256> faint_values;  // By their lowest bits.
  Index rims = 0;                 // Those that follow a 0.
  double rim_values = 0;
  Index top_pixels = 0;     // Above half of the highest value.
  Index middle_pixels = 0;  // The others above a quarter of it.

  void operator+=(const Runs& other) {
    faint += other.faint;
    faint_and_long += other.faint_and_long;
    faint_values |= other.faint_values;
    rims += other.rims;
    rim_values += other.rim_values;
    top_pixels += other.top_pixels;
    middle_pixels += other.middle_pixels;
  }
};

Runs runs_of(const Field& plane, double highest, double white, Context& context) {
  return sum_strips(plane.grid(), context, [&](Strip strip) {
    StripBuffer<float> values;
    plane.read_part(strip.row, strip.x, strip.size, 0, values.data());
    Runs runs;
    for (Index x = 0, end = 0; x < strip.size; x = end) {
      const float value = values[x];
      for (end = x + 1; end < strip.size && values[end] == value;) ++end;
      if (!(value > 0)) continue;
      if (x > 0 && !(values[x - 1] > 0)) {
        ++runs.rims;
        runs.rim_values += value;
      }
      if (value > highest / 4)
        (value > highest / 2 ? runs.top_pixels : runs.middle_pixels) += end - x;
      if (value > white / 2) continue;
      ++runs.faint;
      runs.faint_and_long += end - x > 2 ? 1 : 0;
      runs.faint_values.set(cast_element<std::uint32_t>(value) % runs.faint_values.size());
    }
    return runs;
  });
}

// A very soft edge is flat too, once it is rounded, but it fades to 0 through many values.
bool are_labels(const Runs& runs, double white) {
  constexpr std::size_t few_values = 16;
  const bool is_hard = runs.rim_values > static_cast<double>(runs.rims) * white / 32;
  return runs.rims > 0 && 2 * runs.faint_and_long > runs.faint &&
         (is_hard || runs.faint_values.count() <= few_values);
}

}  // namespace

double mask_level(const Field& plane, DType stored, const std::string& path, Context& context) {
  const double highest = Image(plane).finite_range(context).white;
  if (is_floating(stored) && highest <= 1) return 0.5;
  double white = 255;
  while (white < highest) white = 2 * white + 1;
  const Runs runs = runs_of(plane, highest, white, context);
  if (are_labels(runs, white)) return 0;
  if (highest > white / 4 && runs.top_pixels > 4 * runs.middle_pixels) return highest / 2;
  if (is_floating(stored) || highest > white / 2) return white / 2;
  throw Error(path, " is not a mask: it has several values, and the highest is only ", highest,
              ". If they are labels, pick one with basic.label.");
}

}  // namespace kerf::io
