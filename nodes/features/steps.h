// The steps of a recipe. Each is a record that holds all that was chosen or learned, and
// `apply_step` is what runs it, the first time and on every later image.
#pragma once

#include "nodes/features/linear.h"
#include "nodes/features/recipe.h"

namespace kerf::features {

Value smooth_step(double sigma);
Value gradient_step(double sigma, bool components);
Value responses_step();
Value texture_step(double window);
Value position_step(double extent);
Value standardize_step(const Standardizing& learned);
Value pca_step(const Projection& learned);
Value resample_step(double scale, std::optional<Index> max_pixels);

// The result's recipe is that of `features` and then the step. `mask` may be null.
Features apply_step(const Value& step, const Features& features, const Mask* mask,
                    Context& context);

// A recipe takes `grid` for that of its image.
Features resample_like(const Features& features, const Grid& grid, const Mask* mask,
                       Context& context);

// There is a recipe if each part has one, and they come from one file.
Features stack_parts(std::span<const Features> parts, std::span<const double> weights,
                     Context& context);

// Absent if `recipe` is.
Value with_step(const Value& recipe, const Value& step);

struct ReplayOptions {
  std::optional<double> white{};  // Overrides the recipe's.
  const Mask* mask = nullptr;
  // Without a mask, the texture of a larger image stays on its cells, unless a later step needs
  // the pixels.
  std::optional<Index> max_pixels{};
  std::optional<Levels> bounds{};  // Those of the image's own Scale, if they are known already.
};

// Makes the same features of another image, which must have as many channels.
Features replay(const Recipe& recipe, const Image& image, const ReplayOptions& options,
                Context& context);

}  // namespace kerf::features
