// A picture of a feature space: a histogram of one channel, a scatter plot of two, and of more a
// scatter plot of the first two principal components.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>
#include <kerf/mixture.h>

namespace kerf::refine {

// Centres and the mixture are in the units of the samples. Any pointer may be null.
struct PlotOptions {
  const Labels* labels = nullptr;
  const Mask* mask = nullptr;
  std::vector<double> centers{};  // (K, channels)
  const Mixture* mixture = nullptr;
  Index width = 800;
};

// Shows a fixed random choice of the samples if there are very many.
Image plot(const Features& samples, const PlotOptions& options, Context& context);

}  // namespace kerf::refine
