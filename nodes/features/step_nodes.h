// The nodes that make features of features. Each adds its step to their recipe.
#pragma once

#include <kerf/node.h>

#include "nodes/features/describe.h"
#include "nodes/features/finite.h"
#include "nodes/features/histograms.h"
#include "nodes/features/resample.h"
#include "nodes/features/steps.h"
#include "nodes/features/texture.h"

namespace kerf::features {

// Features as they are, and any other image in that colour space.
inline Features as_features(const Whole<Image>& image, const char* kind, const Mask* mask,
                            Context& context) {
  const Value& value = image.value();
  if (value.type() != Features::type.name) {
    return describe(Image(value), {.kind = kind, .mask = mask}, context);
  }
  Features features = Features::from(value, context);
  require_finite(features, mask, context);
  return features;
}

struct StepInputs {
  In<Whole<Image>> image{"image", "Features, or an image, in which white then becomes 255."};
  In<Mask> mask{"mask", "What lies outside it has no effect, and may be NaN.", optional};

  Features input(Context& context) const { return as_features(*image, "rgb", mask.get(), context); }
};

struct Smooth : StepInputs {
  static constexpr About about{"smooth",
                               "Blurs each channel with a Gaussian. From a sigma of 16 on, that is "
                               "done on a coarser grid and interpolated."};
  In<double> sigma{"sigma", "In pixels along the most finely spaced axis.", 1, Range{0}};
  Out<Features> features{"features", "The smoothed channels."};

  void run(Context& context) {
    features = apply_step(smooth_step(*sigma), input(context), mask.get(), context);
  }
};

struct Gradient : StepInputs {
  static constexpr About about{"gradient", "Measures how fast the channels change, per pixel."};
  In<double> sigma{"sigma", "That of the smoothing that comes first, in pixels.", 1, Range{0}};
  Out<Features> magnitude{"magnitude", "The root of the sum of squares of all the components."};
  Out<Features> components{"components", "The slopes along x, y and z of each channel in turn."};

  void run(Context& context) {
    const Features in = input(context);
    if (magnitude.wanted())
      magnitude = apply_step(gradient_step(*sigma, false), in, mask.get(), context);
    if (components.wanted())
      components = apply_step(gradient_step(*sigma, true), in, mask.get(), context);
  }
};

struct Texture : StepInputs {
  static constexpr About about{
      "texture",
      "Applies 24 filters for edges and bars to an image's luma, or to the first channel of "
      "features. They are derivatives of Gaussians, up to 25 pixels wide."};
  In<double> window{"window", "The sigma over which energy is averaged, in pixels.", texture_window,
                    Range{0}};
  Out<Features> responses{"responses",
                          "Signed. For sigma 1, 2 and 4 in turn, the edges and then the bars at 0, "
                          "45, 90 and 135 degrees. A volume has two scales and six directions."};
  Out<Features> energy{
      "energy",
      "Each filter's absolute response as a percentage of the mean of all, averaged over the "
      "window. That is done on a coarser grid and interpolated."};
  Out<Array> kernels{"kernels", "(24, 25, 25): correlate with these to get the responses."};

  void run(Context& context) {
    const Features gray = as_features(*image, "gray", mask.get(), context);
    if (responses.wanted()) responses = apply_step(responses_step(), gray, mask.get(), context);
    if (energy.wanted()) energy = apply_step(texture_step(*window), gray, mask.get(), context);
    if (kernels.wanted()) kernels = texture_kernels(gray.grid());
  }
};

struct Histograms {
  static constexpr About about{"histograms", "Counts the visual words around each pixel."};
  In<Labels> labels{"labels", "The words, from 0: clusters of filter responses, say."};
  In<double> window{"window", "The sigma of the Gaussian window, in pixels.",
                    HistogramOptions{}.window, Range{0}};
  In<int> count{"count", "How many words there are. Absent, one more than the highest.", optional,
                Range{1, most_words}};
  In<Mask> mask{"mask", "Only the words under it count.", optional};
  Out<Features> features{"features", "Each word's share of the window. They sum to 1."};

  void run(Context& context) {
    features = word_histograms(*labels, {*window, count.as_optional(), mask.get()}, context);
  }
};

struct Position : StepInputs {
  static constexpr About about{"position", "Adds each pixel's x, y and z as channels."};
  In<double> weight{"weight", "At 1, the longest side measures 255.", 1, Range{0, 1e6}};
  Out<Features> features{"features", "The channels, and then the position."};

  void run(Context& context) {
    features = apply_step(position_step(255 * *weight), input(context), mask.get(), context);
  }
};

struct Standardize : StepInputs {
  static constexpr About about{
      "standardize",
      "Gives each channel a mean of 0 and a deviation of 1. A constant one becomes 0."};
  Out<Features> features{"features", "The standardised channels."};

  void run(Context& context) {
    const Features in = input(context);
    const Value step = standardize_step(learn_standardizing(in, mask.get(), context));
    features = apply_step(step, in, mask.get(), context);
  }
};

struct Pca : StepInputs {
  static constexpr About about{"pca", "Projects the channels onto their principal components."};
  In<int> components{"components", "How many to keep, at most.", 3, Range{1}};
  Out<Features> features{"features", "The components, about the mean and not rescaled."};
  Out<Array> explained{"explained", "Each component's share of the variance."};

  void run(Context& context) {
    const Features in = input(context);
    const Projection learned = principal_axes(in, *components, mask.get(), context);
    if (features.wanted()) features = apply_step(pca_step(learned), in, mask.get(), context);
    explained = Array::of(learned.shares);
  }
};

struct Stack {
  static constexpr About about{"stack", "Puts the channels of several features side by side."};
  In<std::vector<Whole<Image>>> images{"images", "Features or images, all of one size."};
  In<std::vector<double>> weights{"weights", "A factor above 0 for each. Absent, they are 1.",
                                  optional};
  In<Mask> mask{"mask", "What lies outside it may be NaN.", optional};
  Out<Features> features{"features", "All their channels, in order."};

  void run(Context& context) {
    std::vector<Features> parts;
    for (const auto& image : *images)
      parts.push_back(as_features(image, "rgb", mask.get(), context));
    const std::vector<double> factors = weights ? *weights : std::vector(parts.size(), 1.0);
    if (factors.size() != parts.size() ||
        !std::all_of(factors.begin(), factors.end(), [](double w) { return w > 0 && w < 1e15; })) {
      throw Error("weights must have a number above 0 for each of the ", parts.size(), " images.");
    }
    features = stack_parts(parts, factors, context);
  }
};

struct NewSize {
  In<double> scale{"scale", "The factor on the number of pixels along each axis.", 1, Range{0}};
  In<Index> max_pixels{"max_pixels", "Shrink further until there are no more than this.", optional,
                       Range{1}};
  In<Field> like{"like",
                 "Take this value's grid, whatever scale and max_pixels say. A thumbnail keeps "
                 "its place in the image, and what lies outside it is 0.",
                 optional};
};

struct Resample : StepInputs {
  static constexpr About about{
      "resample",
      "Moves features to a coarser or a finer grid. Shrinking takes means over areas, and "
      "enlarging interpolates linearly. The spacing follows."};
  NewSize size;
  Out<Features> features{"features", "On the new grid.", new_grid};

  void run(Context& context) {
    const Features in = input(context);
    features = size.like ? resample_like(in, size.like->grid(), mask.get(), context)
                         : apply_step(resample_step(*size.scale, size.max_pixels.as_optional()), in,
                                      mask.get(), context);
  }
};

struct ResampleLabels {
  static constexpr About about{"resample_labels",
                               "Moves labels, seeds or a mask to a coarser or a finer grid. Each "
                               "new pixel takes the label at its centre."};
  In<Whole<Labels>> labels{"labels", "What to resample."};
  NewSize size;
  Out<Value> result{"labels", "On the new grid.", SameAs{"labels"}, new_grid};

  void run(Context& context) {
    const Value& value = labels->value();
    const Field field(value);
    const Grid grid = size.like
                          ? size.like->grid()
                          : scaled_grid(field.grid(), *size.scale, size.max_pixels.as_optional());
    result = (field.data().dtype() == KERF_BOOL
                  ? resample(Mask::from(value, context), grid, context).value()
                  : resample(Labels::from(value, context), grid, context).value())
                 .retyped(value.type());
  }
};

using StepNodes = Nodes<Smooth, Gradient, Texture, Histograms, Position, Standardize, Pca, Stack,
                        Resample, ResampleLabels>;

}  // namespace kerf::features
