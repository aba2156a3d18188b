// Mean shift: over an image, and in feature space alone.
#pragma once

#include <kerf/node.h>

#include "nodes/clustering/colors.h"
#include "nodes/clustering/labelling.h"
#include "nodes/clustering/mean_shift/bandwidth.h"
#include "nodes/clustering/mean_shift/mean_shift.h"
#include "nodes/clustering/mean_shift/modes.h"
#include "nodes/clustering/mean_shift/zones.h"
#include "nodes/features/color.h"
#include "nodes/features/recipe.h"
#include "nodes/features/units.h"

namespace kerf::clustering {

// Their squares and the inverses of those are ordinary floats.
inline constexpr Range bandwidths{1e-12, 1e12};

inline Kernel kernel_named(std::string_view name) {
  return name == "gaussian" ? Kernel::gaussian : Kernel::flat;
}

struct MeanShiftNode {
  static constexpr About about{
      "mean_shift",
      "Moves each pixel to a mode of the pixels that are near it in both position and features. "
      "This flattens shading and noise, and keeps edges. A flat kernel on 1 or 3 channels mostly "
      "measures in 16-bit integers, which blurs the edge of the range by up to about 1 %."};
  In<Features> samples{"samples", "The features in which `range` is measured."};
  In<Image> image{"image", "The image that they describe, for `filtered`.", optional};
  In<double> spatial{"spatial", "Half the side of the window, in pixels of the finest axis.",
                     MeanShiftOptions{}.spatial, Range{0.5, 1e6}};
  In<double> range{"range", "How far features may differ. Absent, it is estimated.", optional,
                   bandwidths};
  In<std::string> kernel{"kernel",
                         "A Gaussian has the bandwidths as its sigmas, and ends at 2 of them in "
                         "space and 3 in range.",
                         "flat", OneOf{"flat|gaussian"}};
  In<int> iterations{"iterations", "The most steps of a pixel.", MeanShiftOptions{}.iterations,
                     Range{0}};
  In<double> tolerance{"tolerance", "A pixel stops after a step of at most this many bandwidths.",
                       MeanShiftOptions{}.tolerance, Range{0}};
  In<Mask> mask{"mask", "Only the pixels where it is set take part. The others are black.",
                optional};
  Out<Features> modes{"modes", "The features at which each pixel ended."};
  Out<Image> filtered{"filtered", "The image's colours there, in its dtype; or else the modes."};
  Out<double> used_range{"range", "The range that was given or estimated."};

  void run(Context& context) {
    if (samples->grid().rank() == 1) {
      throw Error(samples->grid().name("'samples'"),
                  " is a table, whose rows have no neighbours. Use mean-shift-clusters.");
    }
    const MeanShiftOptions options{*spatial,
                                   range ? *range : estimate_range(*samples, mask.get(), context),
                                   kernel_named(*kernel), *iterations, *tolerance};
    used_range = options.range;
    if (!modes.wanted() && !filtered.wanted()) return;
    const bool as_image = image && filtered.wanted();
    const Levels levels = as_image ? levels_of(*image, samples->recipe, context) : Levels{};
    std::optional<Features> colors;
    if (as_image && !samples_are_colors()) {
      colors = features::color(*image, {features::Space::rgb, levels, mask.get()}, context);
    }
    const Filtered found =
        mean_shift_filter(*samples, colors ? &*colors : nullptr, mask.get(), options, context);
    modes = found.modes;
    filtered = as_image ? stored_like(*image, levels, found.colors.value_or(found.modes), context)
                        : Image(found.modes);
  }

  bool samples_are_colors() const {
    const auto recipe = features::Recipe::read(samples->recipe);
    return recipe && recipe->steps.empty() &&
           (recipe->space == "rgb" || (recipe->space == "gray" && image->colors() == 1));
  }
};

struct LinkModesNode {
  static constexpr About about{"link_modes",
                               "Joins neighbouring pixels with close modes into regions."};
  In<Features> modes{"modes", "What clustering.mean_shift found, or any other features."};
  In<double> distance{"distance", "Pixels that share a side join if they differ by at most this.",
                      4, Range{0}};
  In<Mask> mask{"mask", "Only the pixels where it is set take part.", optional};
  Out<Labels> labels{"labels", "From 1 in the order of the scan, and 0 outside the mask."};

  void run(Context& context) { labels = link_neighbours(*modes, *distance, mask.get(), context); }
};

struct FindModesNode {
  static constexpr About about{
      "find_modes",
      "Clusters samples by the peak of their density that each climbs to by mean shift. Peaks "
      "within a bandwidth are merged. Over 4096 samples climb in groups: as small cubes of feature "
      "space, or if those are too many, around 4096 of the samples."};
  In<Features> samples{"samples", "The pixels or table rows to group. Their places do not count."};
  In<double> bandwidth{
      "bandwidth",
      "The flat kernel's radius, or the Gaussian's sigma. Absent, the radius is that which holds a "
      "fifth of the samples on average, and sigma is half of it.",
      optional, bandwidths};
  In<std::string> kernel{"kernel", "The shape of the window.", "flat", OneOf{"flat|gaussian"}};
  In<int> iterations{"iterations", "The most steps of a climb.", ModeOptions{}.iterations,
                     Range{1}};
  In<double> tolerance{"tolerance", "A climb ends with a step of at most this many bandwidths.",
                       ModeOptions{}.tolerance, Range{0}};
  In<Index> min_area{"min_area", "A basin of fewer samples joins the nearest mode with enough.", 1,
                     Range{0}};
  In<Mask> mask{"mask", "Only the samples where it is set take part.", optional};
  Out<Labels> labels{"labels",
                     "The basins, from dark to light; one past the last outside the mask."};
  Out<Array> centers{"centers", "The mode of each. Grey and RGB are in the file's units."};
  Out<Table> trajectories{
      "trajectories",
      "A row for each `step` of each `climb`, with its `label` and its place in the units of the "
      "centres. Up to 4096 samples each have their own climb."};
  Out<double> used_bandwidth{"bandwidth", "The bandwidth that was given or estimated."};
  Out<Model> model{"model", "The modes as centres."};

  void run(Context& context) {
    const Features inside = masked_samples(*samples, mask.get(), context);
    ModeOptions options{0, kernel_named(*kernel), *iterations, *tolerance, *min_area};
    options.bandwidth =
        bandwidth ? *bandwidth : estimate_bandwidth(inside, options.kernel, context);
    Basins basins = find_basins(inside, options, context);
    Model found{samples->channels(), basins.modes, samples->recipe};
    const std::vector<std::int32_t> places = sort_centers(found);
    renumber(basins.labels, places, context);
    for (Climb& climb : basins.climbs) climb.basin = places[climb.basin];
    const auto outside = static_cast<std::int32_t>(found.size());
    labels = mask ? scatter(basins.labels, *mask, context, outside) : basins.labels;
    centers = found.stated_centers();
    if (trajectories.wanted()) trajectories = table_of(basins.climbs);
    used_bandwidth = options.bandwidth;
    model = found;
  }

  Table table_of(std::span<const Climb> climbs) const {
    const int channels = samples->channels();
    const std::vector<features::Unit> units = features::file_units(samples->recipe, channels);
    std::array<std::vector<Index>, 3> counts;
    std::vector<std::vector<double>> places(channels);
    for (Index i = 0; i < std::ssize(climbs); ++i) {
      const std::vector<float>& path = climbs[i].path;
      for (Index step = 0; step * channels < std::ssize(path); ++step) {
        counts[0].push_back(i);
        counts[1].push_back(step);
        counts[2].push_back(climbs[i].basin);
        for (int c = 0; c < channels; ++c) {
          places[c].push_back(units[c].offset + units[c].gain * path[step * channels + c]);
        }
      }
    }
    std::vector<Value::Named> columns{{"climb", Array::of(counts[0]).value()},
                                      {"step", Array::of(counts[1]).value()},
                                      {"label", Array::of(counts[2]).value()}};
    for (int c = 0; c < channels; ++c) {
      columns.push_back({concat("feature_", c), Array::of(places[c]).value()});
    }
    return Table(columns);
  }
};

using MeanShiftNodes = Nodes<MeanShiftNode, LinkModesNode, FindModesNode>;

}  // namespace kerf::clustering
