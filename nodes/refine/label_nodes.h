// The nodes that show labels and clusters.
#pragma once

#include <kerf/node.h>

#include "nodes/features/units.h"
#include "nodes/refine/composite.h"
#include "nodes/refine/label_colors.h"
#include "nodes/refine/plot.h"

namespace kerf::refine {

struct Boundaries {
  static constexpr About about{"boundaries", "Draws a line on an image wherever two labels meet."};
  In<Image> image{"image", "The picture to draw on."};
  In<Labels> labels{"labels", "The regions."};
  In<double> outline{"outline", "The line's width in pixels. Absent, it grows with the image.",
                     optional, Range{0, 200}};
  In<Mask> mask{"mask", "The picture is dimmed outside it.", optional};
  Out<Image> picture{"picture", "In 8-bit RGB."};

  void run(Context& context) {
    picture = boundaries(*image, *labels, outline.as_optional(), mask.get(), context);
  }
};

struct LabelColors {
  static constexpr About about{"label_colors", "Gives each label a colour of its own."};
  In<Labels> labels{"labels", "Regions or clusters."};
  In<int> first{"first",
                "The first label: 1 leaves 0 black, and 0 gives the colours of refine.plot.", 1};
  In<Mask> mask{"mask", "The picture is black outside it.", optional};
  Out<Image> picture{"picture", "In 8-bit RGB."};

  void run(Context& context) { picture = label_colors(*labels, *first, mask.get(), context); }
};

struct MeanColors {
  static constexpr About about{"mean_colors",
                               "Paints each label in the mean colour of its pixels."};
  In<Image> image{"image", "Of more than three channels, the first three count."};
  In<Labels> labels{"labels", "Regions or clusters."};
  In<Mask> mask{"mask", "The picture is black outside it.", optional};
  Out<Image> picture{"picture", "In 8-bit grey or RGB."};

  void run(Context& context) { picture = mean_colors(*image, *labels, mask.get(), context); }
};

struct Plot {
  static constexpr About about{
      "plot",
      "Plots samples in their feature space, with centres or a mixture. One channel makes a "
      "histogram, and more than two are projected onto their first two principal components."};
  In<Features> samples{"samples", "Of very many, a fixed random choice is shown."};
  In<Labels> labels{"labels", "Gives each sample its cluster's colour.", optional};
  In<Array> centers{"centers", "A row for each cluster. Grey or RGB is in the file's units.",
                    optional};
  In<Mixture> mixture{"mixture", "Shown by ellipses at one and two deviations. In those units too.",
                      optional};
  In<Mask> mask{"mask", "Only the samples where it is set are shown.", optional};
  In<int> width{"width", "Of the picture, in pixels.", PlotOptions{}.width, Range{200, 8000}};
  Out<Image> picture{"picture", "In 8-bit RGB.", new_grid};

  void run(Context& context) {
    const int channels = samples->channels();
    PlotOptions options{labels.get(), mask.get(), {}, nullptr, *width};
    if (centers) {
      if (centers->rank() == 2 ? centers->shape()[1] != channels
                               : centers->rank() != 1 || channels != 1) {
        throw Error("centers has the shape ", centers->shape_text(),
                    ", but must have a column for each of the ", channels,
                    " channels of the samples.");
      }
      options.centers =
          features::from_file_units(centers->to_vector<double>(), channels, samples->recipe);
    }
    std::optional<Mixture> scaled;
    if (mixture) {
      if (mixture->channels != channels) {
        throw Error("the mixture has ", mixture->channels, " channels, but the samples have ",
                    channels, ".");
      }
      options.mixture = &scaled.emplace(features::from_file_units(*mixture));
    }
    picture = plot(*samples, options, context);
  }
};

using LabelNodes = Nodes<Boundaries, LabelColors, MeanColors, Plot>;

}  // namespace kerf::refine
