// Unary terms that are learned from marks, and the reading of what a classifier learned.
#pragma once

#include <kerf/node.h>

#include "nodes/energy/appearance.h"
#include "nodes/energy/geodesic.h"
#include "nodes/energy/label_axis.h"
#include "nodes/energy/local_density.h"
#include "nodes/mixture/means.h"

namespace kerf::energy {

struct FromHistograms {
  static constexpr About about{
      "histogram", "Charges each label the negative log of its histogram at the pixel's bin."};
  In<Features> samples{"samples", "Features of the kind from which the histograms were learned."};
  In<mixture::Histograms> histograms{"histograms", "From mixture.histograms."};
  Out<Unary> unary{"unary", "The cost of each label at every pixel, in nats."};

  void run(Context& context) { unary = histogram_costs(*samples, *histograms, context); }
};

struct FromIntensities {
  static constexpr About about{
      "intensity",
      "Charges each label d^2 / (2 s^2), where d is the distance from its expected intensity. s^2 "
      "is the mean of the pixels' least d^2, and s at least a tenth of the gap between the nearest "
      "two expected intensities."};
  In<Features> samples{"samples", "Intensities, or any other features."};
  In<Array> expected{"expected",
                     "For each label a number, or one for each channel. Grey and RGB are in the "
                     "file's units. Absent, they are evenly spaced from black to white.",
                     optional};
  In<Index> count{"count", "How many labels there are.", 2, Range{1, 4096}};
  Out<Unary> unary{"unary", "The cost of each label at every pixel, in nats."};

  void run(Context& context) {
    const auto means = expected ? mixture::means_from(*expected, *count, *samples, "expected")
                                : mixture::black_to_white(*count, samples->channels());
    unary = intensity_costs(*samples, means, context);
  }
};

struct LocalDensity {
  static constexpr About about{
      "local_density",
      "Charges each label the negative log of a kernel density of its marks' features, in which "
      "the marks near a pixel count for more (Nieuwenhuis and Cremers 2013). A label without marks "
      "costs 1e6."};
  In<Features> samples{"samples", "Colours, or any other features."};
  In<Seeds> seeds{"seeds", "Where it is k + 1, the pixel is a sample of label k."};
  In<double> bandwidth{"bandwidth", "The kernel's width, in deviations of each channel.",
                       LocalDensityOptions{}.bandwidth, Range{1e-3, 1e3}};
  In<Index> max_samples{"max_samples", "Of a label with more marks, an even spread is taken.",
                        LocalDensityOptions{}.max_samples, Range{1}};
  In<double> unit{"unit", "Take this for the deviation of every channel.", optional,
                  Range{1e-6, 1e12}};
  Out<Unary> unary{"unary", "The cost of each label at every pixel, in nats."};

  void run(Context& context) {
    const LocalDensityOptions options{*bandwidth, *max_samples, unit.as_optional()};
    unary = local_density_costs(*samples, *seeds, options, context);
  }
};

struct Geodesic {
  static constexpr About about{
      "geodesic",
      "Charges each label log(1 + D / near), where D is the length of the shortest path from its "
      "marks. An edge is longer the less it weighs: by 2 for each factor of e below the heaviest."};
  In<Pairwise> pairwise{"pairwise", "Edges between neighbours, as from energy.contrast_potts."};
  In<Seeds> seeds{"seeds", "Where it is k + 1, the paths of label k begin."};
  In<double> flat{"flat", "The length of a step of one pixel over the heaviest edge.",
                  GeodesicOptions{}.flat, Range{1e-4, 1e6}};
  In<double> near{"near", "Paths much shorter than this cost next to nothing.",
                  GeodesicOptions{}.near, Range{1e-6, 1e12}};
  In<int> iterations{
      "iterations", "Sweeps down and up. A path that turns back more often than they do is missed.",
      GeodesicOptions{}.iterations, Range{1, 1 << 20}};
  Out<Unary> unary{"unary", "The cost of each label at every pixel."};

  void run(Context& context) {
    unary = geodesic_costs(*pairwise, *seeds, {*flat, *near, *iterations}, context);
  }
};

struct LabelAxis {
  static constexpr About about{
      "label_axis",
      "Finds the labels' axis in scores that were read as a volume. It is the last or the first, "
      "or follows a batch of one, if that makes them fit the image. Without one, they must sum to "
      "1 along it, or have three axes and be correlated along the other two alone. Other scores "
      "pass as they are. Those without a spacing or orientation take the image's."};
  In<Image> given{"scores", "A classifier's output."};
  In<Field> like{"like", "The image that was classified.", optional};
  Out<Image> scores{"scores", "With a channel for each label.", new_grid};

  void run(Context& context) {
    const Image found = with_label_axis(*given, like ? &like->grid() : nullptr, context);
    const bool borrows = like && like->grid().same_shape(found.grid()) && is_placed(like->grid()) &&
                         !is_placed(found.grid());
    scores =
        borrows ? Image(Field(like->grid(), found.data()), found.has_alpha(), found.stated_levels())
                : found;
  }

  static bool is_placed(const Grid& grid) {
    return grid.file().find("placement") || grid.spacing() != std::vector(grid.rank(), 1.0);
  }
};

using MarkNodes = Nodes<FromHistograms, FromIntensities, LocalDensity, Geodesic, LabelAxis>;

}  // namespace kerf::energy
