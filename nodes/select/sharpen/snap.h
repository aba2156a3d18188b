// Moves the boundaries between labels onto an image's edges, by cuts in a band along them on finer
// and finer grids (Lombaert et al. 2005). The band stays thin, however coarse the labels were.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::select {

struct SnapOptions {
  double radius = 1;  // Of the band, in pixels of the grid before.
  double gamma = 4;
  const Seeds* fixed = nullptr;  // On the features' grid.
};

// `labels` cover the same ground as the features, on the same grid or a coarser one.
Labels snap(const Labels& labels, const Features& features, const SnapOptions& options,
            Context& context);

}  // namespace kerf::select
