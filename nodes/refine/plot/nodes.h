// The node that plots a feature space.
#pragma once

#include <kerf/node.h>

#include "nodes/features/units.h"
#include "nodes/refine/plot/plot.h"

namespace kerf::refine {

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

}  // namespace kerf::refine
