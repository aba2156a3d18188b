// The nodes that start from an image.
#pragma once

#include <kerf/node.h>

#include "nodes/features/color.h"
#include "nodes/features/describe.h"
#include "nodes/features/thumbnail.h"
#include "nodes/features/white_port.h"

namespace kerf::features {

struct Color {
  static constexpr About about{
      "color",
      "Turns an image into floats in a colour space. White becomes 255, or 100 in L*. Alpha is "
      "dropped. Of an image that does not have three channels, lab and luv give the L* of each."};
  In<Image> image{"image", "A picture, a volume or a table, with no NaN or infinity."};
  In<std::string> space{"space",
                        "Luma; the image's own channels however many; L*a*b* or L*u*v* from sRGB; "
                        "hue, saturation and value, each to 255; or HSV's cone, where hue wraps.",
                        "rgb", OneOf{"gray|rgb|lab|luv|hsv|hexcone"}};
  In<double> white = white_port();
  In<std::vector<Mixture>> models{
      "models", "Saved models, whose black and white apply if the image has the same dtype.",
      optional};
  In<Mask> mask{"mask", "Outside it, NaN and infinity count as black.", optional};
  Out<Features> features{"features", "The colours, with a record of how they were made."};

  void run(Context& context) {
    features = color(*image, {space_named(*space), levels(), mask.get()}, context);
  }

  std::optional<Levels> levels() const {
    if (white) return Levels{0, *white};
    if (!models || models->empty()) return {};
    const std::optional<Recipe> recipe = Recipe::read(models->front().recipe);
    return recipe ? recipe->levels_for(*image) : std::nullopt;
  }
};

struct Thumbnail {
  static constexpr About about{
      "thumbnail",
      "Makes a small copy of an image, or of a box and its margin, by means over areas. Its grid "
      "says where in the image it lies, so the nodes that resample can carry values both ways."};
  In<Image> image{"image", "A picture or volume. Alpha is dropped."};
  In<Box> box{"box", "What to crop around. Absent, the whole image.", optional};
  In<double> margin{"margin", "What to add on each side, as a share of the box's size.", 0,
                    Range{0, 1e6}};
  In<Index> max_pixels{"max_pixels", "The most pixels.", ThumbnailOptions{}.max_pixels,
                       Range{1, 1 << 30}};
  In<bool> enlarge{"enlarge", "Whether a smaller crop is scaled up to that many.", false};
  In<Seeds> cover{"cover", "The crop grows to hold every 2: the object's marks.", optional};
  In<Field> like{"like", "Take this value's grid instead: another thumbnail's, say.", optional};
  In<std::string> space{"space", "As for features.color.", "rgb", OneOf{"gray|rgb|lab|luv"}};
  In<double> white = white_port();
  Out<Features> features{"features", "The colours, on a grid of their own.", new_grid};

  void run(Context& context) {
    const ThumbnailOptions options{box.get(), *margin, *max_pixels, *enlarge, cover.get()};
    const Grid grid = like ? like->grid() : thumbnail_grid(image->grid(), options, context);
    ColorReader colors(*image, levels_up_to(white.get()), context);
    if (!white) colors.round_if_harmless();
    const Space wanted = space_named(*space);
    Features made = thumbnail(colors, grid, context);
    if (wanted != Space::rgb) made = color(made, {wanted}, context);
    made.recipe = colors.recipe(wanted);
    features = made;
  }
};

struct DescribeInputs {
  In<std::string> kind{"kind",
                       "A colour space, or the local energy of 24 texture filters. rgb takes any "
                       "number of channels as they are, and hsv is the cone, where hue wraps.",
                       "rgb", OneOf{"gray|rgb|lab|luv|hsv|texture"}};
  In<double> position{"position",
                      "The weight of x, y and z, which come last. At 1 the longest side is as long "
                      "as from black to white, and 0 leaves them out.",
                      0, Range{0, 1e6}};
  In<double> smooth{"smooth", "The sigma of a Gaussian, in pixels.", 0, Range{0}};
  In<bool> standardize{"standardize", "Give each channel a mean of 0 and a deviation of 1.", false};
  In<int> pca{"pca", "Keep only this many principal components. 0 keeps the channels.", 0,
              Range{0}};
  In<double> white = white_port();
  In<Mask> mask{"mask", "What lies outside it has no effect, and may be NaN.", optional};
  In<Value> model{"model",
                  "Any value with a recipe, which then takes the place of the other inputs but for "
                  "white and mask. The image must have the channels that it was learned from. A "
                  "value without a recipe changes nothing.",
                  optional};

  DescribeOptions options() const {
    return {*kind,        *smooth,
            *standardize, *pca,
            *position,    white.as_optional(),
            mask.get(),   model ? Recipe::of_model(*model) : std::nullopt};
  }
};

struct Describe {
  static constexpr About about{"describe",
                               "Turns an image into features for clustering. They carry a recipe, "
                               "by which a model makes the same features of another image."};
  In<Image> image{"image", "A picture, a volume or a table."};
  DescribeInputs inputs;
  In<Index> max_pixels{"max_pixels",
                       "The texture of a larger image stays on the cells from which it would be "
                       "interpolated, unless there is a mask or smoothing.",
                       optional, Range{0}};
  Out<Features> features{"features", "On the image's grid, or on those cells.", new_grid};

  void run(Context& context) {
    DescribeOptions options = inputs.options();
    options.max_pixels = max_pixels.as_optional();
    features = describe(*image, options, context);
  }
};

struct DescribeAll {
  static constexpr About about{
      "describe_all", "Pools the features of several images in one table, with one recipe."};
  In<std::vector<Image>> images{"images", "All with the same channels."};
  DescribeInputs inputs;
  In<Index> max_samples{"max_samples", "If there are more, this many are drawn evenly from them.",
                        1 << 22, Range{1, 1 << 30}};
  Out<Features> features{"features", "A table with a row for each pixel.", new_grid};

  void run(Context& context) {
    features = describe_all(*images, inputs.options(), *max_samples, context);
  }
};

using DescribeNodes = Nodes<Color, Thumbnail, Describe, DescribeAll>;

}  // namespace kerf::features
