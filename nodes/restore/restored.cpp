#include "nodes/restore/restored.h"

#include <kerf/strips.h>

#include <cmath>

#include "nodes/features/recipe.h"

namespace kerf::restore {
namespace {

// A stored number plus a change where white is 255. It goes no farther beyond the levels than it
// was.
double moved(double stored, float change, Levels levels) {
  const double sum = stored + change * ((levels.white - levels.black) / 255);
  return std::min(std::max(sum, std::min(stored, levels.black)), std::max(stored, levels.white));
}

void move_values(const float* before, const float* after, const bool* known, Levels levels,
                 Index size, double* values) {
  for (Index x = 0; x < size; ++x) values[x] = moved(values[x], after[x] - before[x], levels);
  for (Index x = 0; known != nullptr && x < size; ++x) {
    if (!known[x]) values[x] = moved(levels.black, after[x], levels);
  }
}

}  // namespace

Image restored_image(const Image& image, const Features& observed, const Features& estimate,
                     const Mask* known, Context& context) {
  const Grid& grid = image.grid();
  require_same_shape(observed.grid(), "observed", grid, "image");
  require_same_shape(estimate.grid(), "estimate", grid, "image");
  if (known != nullptr) require_same_shape(known->grid(), "known", grid, "image");
  if (observed.channels() != image.colors() || estimate.channels() != image.colors()) {
    throw Error("'image' has ", image.colors(), " colour channels, but 'observed' has ",
                observed.channels(), " and 'estimate' ", estimate.channels(), ".");
  }
  const auto recipe = features::Recipe::read(observed.recipe);
  const Levels levels = recipe ? recipe->levels : image.levels(context);
  const Shape shape(image.data().shape().begin(), image.data().shape().end());
  Array data = context.allocate(image.data().dtype(), shape);
  const int channels = image.channels();
  for_strips(grid, context, [&](Strip strip) {
    StripBuffer<double> values;
    for (int c = 0; c < channels; ++c) {
      image.read_part(strip.row, strip.x, strip.size, c, values.data());
      if (c < image.colors()) {
        move_values(strip.of(observed, c), strip.of(estimate, c),
                    known != nullptr ? strip.of(*known) : nullptr, levels, strip.size,
                    values.data());
      }
      visit_dtype(data.dtype(), [&]<class T>(T) {
        T* to = data.data<T>() + (strip.row * grid.width() + strip.x) * channels + c;
        for (Index x = 0; x < strip.size; ++x) {
          to[x * channels] =
              cast_element<T>(std::is_integral_v<T> ? std::rint(values[x]) : values[x]);
        }
      });
    }
  });
  return Image(Field(grid, data), image.has_alpha(), image.stated_levels());
}

}  // namespace kerf::restore
