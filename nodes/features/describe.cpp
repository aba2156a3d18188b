#include "nodes/features/describe.h"

#include <algorithm>
#include <cmath>

#include "nodes/features/channels.h"
#include "nodes/features/pool.h"
#include "nodes/features/scale.h"
#include "nodes/features/steps.h"
#include "nodes/features/texture.h"

namespace kerf::features {
namespace {

// A pattern with sparse marks, such as the joints of bricks, looks even only through a wide window.
// A small image has no room for one.
double window_for(const Grid& grid) {
  return std::clamp(std::min(grid.width(), grid.height()) / 25.0, texture_window, 20.0);
}

Scale scale_of(std::span<const Image> images, const DescribeOptions& options, Context& context) {
  if (options.white) return {{0, *options.white}};
  return common_scale(images, options.mask, options.kind == "rgb", context);
}

// The part that looks at a pixel and its neighbours, and learns nothing.
Recipe appearance(const Image& image, const Scale& scale, const DescribeOptions& options) {
  const std::string& kind = options.kind;
  const char* space = kind == "texture" ? "gray" : kind == "hsv" ? "hexcone" : kind.c_str();
  Recipe recipe{space,          scale.levels, name_of(image.data().dtype()),
                image.colors(), {},           scale.blacks};
  if (kind == "texture") recipe.steps.push_back(texture_step(window_for(image.grid())));
  if (options.smooth != 0) recipe.steps.push_back(smooth_step(options.smooth));
  return recipe;
}

Features normalized(Features features, const Mask* mask, const DescribeOptions& options,
                    Context& context) {
  if (options.standardize) {
    const Value step = standardize_step(learn_standardizing(features, mask, context));
    features = apply_step(step, features, mask, context);
  }
  if (options.components > 0) {
    const Value step = pca_step(principal_axes(features, options.components, mask, context));
    features = apply_step(step, features, mask, context);
  }
  return features;
}

// An even spread over a length has a deviation of that length over sqrt(12).
double position_extent(const DescribeOptions& options) {
  return options.position * (options.standardize ? std::sqrt(12.0) : 255);
}

}  // namespace

Features describe(const Image& image, const DescribeOptions& options, Context& context) {
  const Mask* mask = options.mask;
  ReplayOptions replaying{options.white, mask, options.max_pixels};
  if (options.recipe) return replay(*options.recipe, image, replaying, context);
  const Scale scale = scale_of({&image, 1}, options, context);
  replaying.bounds = scale.bounds;
  Features features = normalized(
      replay(appearance(image, scale, options), image, replaying, context), mask, options, context);
  if (options.position == 0) return features;
  return apply_step(position_step(position_extent(options)), features, mask, context);
}

Features describe_all(std::span<const Image> images, const DescribeOptions& options,
                      Index max_samples, Context& context) {
  if (images.empty()) throw Error("there are no images to learn from.");
  std::vector<Grid> grids;
  for (const Image& image : images) {
    if (image.colors() != images[0].colors()) {
      throw Error(image.grid().name(concat("image ", grids.size())), " has ", image.colors(),
                  " channels, but ", images[0].grid().name("the first"), " has ",
                  images[0].colors(), ". One model needs the same channels in all.");
    }
    grids.push_back(image.grid());
  }
  const auto pooled = [&](const auto& features_of) {
    Pool pool(grids, options.mask, max_samples);
    for (const Image& image : images) pool.add(features_of(image), context);
    return pool.table();
  };
  const Recipe recipe = options.recipe
                            ? *options.recipe
                            : appearance(images[0], scale_of(images, options, context), options);
  Features table = pooled([&](const Image& image) {
    return replay(recipe, image, {options.white, options.mask}, context);
  });
  if (options.recipe) return table;
  table = normalized(table, nullptr, options, context);
  if (options.position == 0) return table;

  const double extent = position_extent(options);
  const std::array parts{
      table, pooled([&](const Image& image) { return positions(image.grid(), extent, context); })};
  Features placed = stack(parts, std::array{1.0, 1.0}, context);
  placed.recipe = with_step(table.recipe, position_step(extent));
  return placed;
}

}  // namespace kerf::features
