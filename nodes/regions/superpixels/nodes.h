// Small regions for later steps to work on.
#pragma once

#include "nodes/regions/region_ports.h"
#include "nodes/regions/superpixels/superpixels.h"

namespace kerf::regions {

struct SuperpixelsNode : GivesRegions {
  static constexpr About about{
      "superpixels",
      "Divides a picture or volume into small, connected regions that follow its edges. It is SLIC "
      "with a spread of colour for each centre; the centres learn from a sample of the rows."};
  In<Features> features{"features", "Any number of channels, best on the scale of L*a*b*."};
  In<Index> wanted{"count", "How many to make.", 600, Range{1}};
  In<double> compactness{"compactness", "Higher gives rounder regions that follow edges less.", 1,
                         Range{0, 1e6}};
  In<int> iterations{"iterations", "How often the centres move.", 2, Range{0}};
  In<Mask> mask{"mask", "Only the pixels that are set here are divided.", optional};

  void run(Context& context) {
    give(superpixels(*features, {*wanted, *compactness, *iterations, mask.get()}, context));
  }
};

}  // namespace kerf::regions
