// Segmentation on graphs: of pixels, and of regions.
#pragma once

#include <kerf/node.h>

#include "nodes/regions/graph/felzenszwalb.h"
#include "nodes/regions/graph/graph.h"
#include "nodes/regions/graph/graph_output.h"
#include "nodes/regions/graph/hierarchy.h"
#include "nodes/regions/graph/normalized_cuts.h"
#include "nodes/regions/graph/spectrum.h"
#include "nodes/regions/region_ports.h"

namespace kerf::regions {

struct FelzenszwalbNode : GivesRegions {
  static constexpr About about{
      "felzenszwalb",
      "Grows regions until each boundary is sharper than the changes within them (Felzenszwalb and "
      "Huttenlocher 2004). A pixel has 8 neighbours, and a voxel 6."};
  In<Features> features{"features", "Any number of channels, best smoothed a little."};
  In<double> scale{"scale", "Higher gives larger regions.", 300, Range{0, 1e30}};
  In<Index> min_area{"min_area", "Regions of fewer pixels join a neighbour.", 800, Range{0}};
  In<Mask> mask{"mask", "Only the pixels that are set here are divided.", optional};

  void run(Context& context) {
    give(felzenszwalb(*features, {*scale, *min_area, mask.get()}, context));
  }
};

struct PixelsNode : GivesRegions {
  static constexpr About about{"pixels", "Makes each pixel a region, for a graph of the pixels."};
  In<Field> like{"like", "Anything on the grid."};
  In<Mask> mask{"mask", "Only the pixels that are set here are numbered.", optional};

  void run(Context& context) { give(number_pixels(like->grid(), mask.get(), context)); }
};

struct GraphNode {
  static constexpr About about{
      "graph",
      "Finds which regions share a side, and measures the regions and their boundaries. Each "
      "connected part of a label is a region."};
  In<Labels> labels{"labels", "Superpixels, say."};
  In<Features> features{"features", "Each region gets their mean.", optional};
  In<std::vector<Labels>> words{"words",
                                "The labels of clusters of colour or texture, at any resolution. "
                                "Each region gets one histogram, in which they have equal parts.",
                                optional};
  In<std::vector<Field>> cues{"cues",
                              "Maps of the strength of edges, from 0 and at any resolution. Each "
                              "boundary gets the mean of each of their channels.",
                              optional};
  In<bool> background{
      "background", "Whether label 0 is background. Turn it off for the labels of clusters.", true};
  In<Mask> mask{"mask", "Where it is clear is background.", optional};
  Out<RegionGraph> graph{"graph", "With its regions numbered in the order of the scan."};
  Out<Table> regions{"regions", "The columns label, area, x, y, z, mean_0... and word_0..."};
  Out<Table> boundaries{"boundaries", "The columns a and b, which are labels, length and cue_0..."};

  void run(Context& context) {
    Measurements measurements{features.get(), words ? *words : std::vector<Labels>()};
    for (std::size_t i = 0; cues && i < cues->size(); ++i) {
      measurements.cues.emplace_back((*cues)[i], context);
    }
    const Background outside{*background ? std::optional(0) : std::nullopt, mask.get()};
    const RegionGraph found = region_graph(connected_parts(*labels, outside, Touch::sides, context),
                                           measurements, context);
    graph = found;
    if (regions.wanted()) regions = table_of_regions(found);
    if (boundaries.wanted()) boundaries = table_of_boundaries(found);
  }
};

struct DividesGraph : GivesRegions {
  static constexpr Range power{0, 16};
  In<RegionGraph> graph{"graph", "From regions.graph."};
  In<double> mean_weight{"mean_weight",
                         "1 + contrast is a product. This is the power of 1 + the distance between "
                         "the regions' means in it.",
                         1, power};
  In<double> word_weight{"word_weight",
                         "The power of 1 + 30 times their histograms' squared Hellinger distance.",
                         1, power};
  In<std::vector<double>> cue_weights{
      "cue_weights", "The power of 1 + each cue on their boundary. Absent, they are 1.", optional,
      power};

  ContrastWeights weights() const {
    return {*mean_weight, *word_weight, cue_weights ? *cue_weights : std::vector<double>()};
  }
};

struct MergeNode : DividesGraph {
  static constexpr About about{
      "merge",
      "Merges the two neighbouring regions with the lowest cost, again and again. The cost is "
      "their contrast, scaled by their size and shape. A region with more than 64 neighbours "
      "renews its costs only every few merges."};
  In<double> size_weight{"size_weight",
                         "The power of ab / (a + b) in the cost, for shares a and b of the whole "
                         "area. Higher merges small regions sooner.",
                         0.5, Range{0, 2}};
  In<double> outline_weight{"outline_weight",
                            "The power of the shorter outline over the common boundary. Higher "
                            "keeps regions apart that barely touch.",
                            0, Range{0, 2}};
  In<double> threshold{"threshold", "Merging stops at this cost.", 2, Range{0}};
  In<Index> wanted{"count",
                   "Stop at this many regions instead. There are fewer if nothing tells them "
                   "apart, and more if the graph has more connected parts.",
                   optional, Range{1}};
  Out<Image> strength{"strength",
                      "On each boundary, the threshold at which it vanishes; elsewhere 0. White is "
                      "the highest."};
  Out<Array> heights{"heights", "The same, for each boundary of the graph in turn."};

  void run(Context& context) {
    const Hierarchy tree =
        merge_regions(*graph, {weights(), *size_weight, *outline_weight}, context);
    const Groups groups =
        wanted ? tree.cut(0, *wanted, context) : tree.cut(*threshold, graph->regions(), context);
    give(paint_groups(*graph, groups, context));
    heights = Array::of(tree.strengths);
    if (!strength.wanted()) return;
    const double top = tree.merges.empty() ? 0 : tree.merges.back().height;
    strength = Image(paint_boundaries(*graph, tree.strengths, context), false,
                     Levels{0, top > 0 ? top : 1});
  }
};

struct NormalizedCutsNode : DividesGraph {
  static constexpr About about{
      "normalized_cuts",
      "Divides a graph where little holds it together, by its eigenvectors (Shi and Malik 2000). "
      "Each region is connected, and cuts that meet next to no contrast are undone. It needs a "
      "build with Spectra."};
  In<double> sigma{"sigma", "A boundary weighs its length times exp(-contrast / sigma).", 10,
                   Range{1e-9}};
  In<std::string> method{"method", "Cut in two again and again, or into 'count' parts at once.",
                         "recursive", OneOf{"recursive|k-way"}};
  In<double> threshold{"threshold", "The highest Ncut of a recursive cut.", 0.01, Range{0, 2}};
  In<Index> wanted{"count",
                   "Make at most this many regions instead, or one for each connected part of the "
                   "graph. Absent, k-way makes 8.",
                   optional, Range{1, 1000}};
  In<Index> seed{"seed", "For the k-means of k-way.", 0, Range{0}};

  void run(Context& context) {
    require_spectra();
    // The Cholesky factors of a volume's graph fill in far faster than those of a picture's.
    const Index most = graph->labels.grid().depth() > 1 ? 1 << 16 : 1 << 20;
    if (graph->regions() > most) {
      throw Error("the graph has ", graph->regions(), " regions, but normalized cuts take at most ",
                  most, ". Use fewer superpixels, or shrink the image.");
    }
    const Affinities links = region_affinities(*graph, {*graph, weights(), context}, *sigma);
    const Groups groups = *method == "k-way"
                              ? k_way_cut(links, wanted ? *wanted : 8, *seed, context)
                          : wanted ? recursive_cuts(links, HUGE_VAL, *wanted, context)
                                   : recursive_cuts(links, *threshold, links.size(), context);
    give(paint_groups(*graph, without_flat_cuts(*graph, links, groups, context), context));
  }
};

using GraphNodes = Nodes<FelzenszwalbNode, PixelsNode, GraphNode, MergeNode, NormalizedCutsNode>;

}  // namespace kerf::regions
