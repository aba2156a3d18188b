// Cues to a pixel's label that reach beyond its own colour, and their combination.
#pragma once

#include <kerf/node.h>

#include "nodes/energy/barrier.h"
#include "nodes/energy/diffusion.h"
#include "nodes/energy/geodesic.h"
#include "nodes/energy/local_histogram.h"
#include "nodes/energy/logs.h"
#include "nodes/energy/weighing.h"

namespace kerf::energy {

struct Barrier {
  static constexpr About about{
      "barrier",
      "Charges each label log(1 + B / near), where B is the least range of the features along any "
      "path from its marks, summed over the channels. Noise and patterns do not add up along it, "
      "as they do in energy.geodesic. The paths are approximate."};
  In<Features> features{"features", "Colours, or any other features."};
  In<Seeds> seeds{"seeds", "Where it is k + 1, the paths of label k begin."};
  In<double> near{"near", "Ranges much smaller than this cost next to nothing.",
                  BarrierOptions{}.near, Range{1e-6, 1e12}};
  In<int> iterations{"iterations", "Sweeps down and up.", BarrierOptions{}.iterations,
                     Range{1, 1 << 20}};
  Out<Unary> unary{"unary", "The cost of each label at every pixel."};

  void run(Context& context) {
    unary = barrier_costs(*features, *seeds, {*near, *iterations}, context);
  }
};

struct Crossing {
  static constexpr About about{
      "crossing",
      "Charges each label log(1 + D / near), where D is the length of the shortest path from its "
      "marks, and a step is as long as the label is improbable there. It is a soft form of the "
      "rule that a label is connected to its marks."};
  In<Unary> tolls{"unary", "Costs, of which exp(-cost) is in proportion to the probability."};
  In<Seeds> seeds{"seeds", "Where it is k + 1, the paths of label k begin."};
  In<double> flat{"flat", "What a step of one pixel adds besides.", 0.03, Range{1e-4, 1e6}};
  In<double> near{"near", "Paths much shorter than this cost next to nothing.", 3,
                  Range{1e-6, 1e12}};
  In<int> iterations{"iterations", "Sweeps down and up.", GeodesicOptions{}.iterations,
                     Range{1, 1 << 20}};
  Out<Unary> unary{"unary", "The cost of each label at every pixel."};

  void run(Context& context) {
    unary = crossing_costs(*tolls, *seeds, {*flat, *near, *iterations}, context);
  }
};

struct Diffuse {
  static constexpr About about{
      "diffuse",
      "Spreads costs along heavy edges, as a random walk would. Over edges of weight 1 they spread "
      "by about sqrt(strength) pixels. It is solved one axis at a time, which is approximate."};
  In<Unary> given{"unary", "Finite costs."};
  In<Pairwise> pairwise{"pairwise", "Edges between neighbours. Those along the axes count."};
  In<double> strength{"strength", "A factor on their weights.", 100, Range{0, 1e12}};
  Out<Unary> unary{"unary", "The smoothed costs."};

  void run(Context& context) { unary = diffuse(*given, *pairwise, *strength, context); }
};

struct LocalHistogram {
  static constexpr About about{
      "local_histogram",
      "Learns colours anew from an uncertain labelling. It charges each label the negative log of "
      "the share of the pixels nearby that have both this pixel's word and that label."};
  In<Labels> words{"words", "From 0: each pixel's cluster of colours, say."};
  In<Unary> belief{"belief", "Costs, of which exp(-cost) is in proportion to the probability."};
  In<double> sigma{"sigma", "What is nearby, in pixels. Absent, all is.", optional, Range{2, 1e12}};
  In<double> floor{"floor", "What is added to each share.", LocalHistogramOptions{}.floor,
                   Range{1e-15, 1}};
  Out<Unary> unary{"unary", "The cost of each label at every pixel, in nats."};

  void run(Context& context) {
    unary = local_histogram_costs(*words, *belief, {sigma.as_optional(), *floor}, context);
  }
};

struct Floor {
  static constexpr About about{
      "floor",
      "Charges -log(exp(-cost) + floor), so that a label is not ruled out by a colour that its "
      "model has never seen."};
  In<Unary> given{"unary", "The cost of each label at every pixel, in nats."};
  In<std::vector<double>> floors{"floors", "One for each label, or one for all.", Range{0, 1e6}};
  Out<Unary> unary{"unary", "The bounded costs."};

  void run(Context& context) { unary = with_floors(*given, *floors, context); }
};

struct Weigh {
  static constexpr About about{
      "weigh", "Adds up unary terms of two labels, with a weight for each term and label."};
  In<std::vector<Unary>> terms{"terms", "All of one size."};
  In<std::vector<double>> background{"background", "Each term's weight in the cost of label 0.",
                                     Range{-1e6, 1e6}};
  In<std::vector<double>> object{"object", "Each term's weight in the cost of label 1.",
                                 Range{-1e6, 1e6}};
  In<double> bias{"bias", "What label 1 costs besides.", 0, Range{-1e6, 1e6}};
  Out<Unary> unary{"unary", "The sum."};

  void run(Context& context) {
    unary = weigh_terms(*terms, {*background, *object}, *bias, context);
  }
};

struct WeighChannels {
  static constexpr About about{"weigh_channels",
                               "Scales each channel, to say how much it counts in a difference."};
  In<Features> given{"features", "Colours, or any other features."};
  In<std::vector<double>> weights{"weights", "The last serves for any further channels.",
                                  Range{0, 1e6}};
  Out<Features> features{"features", "The scaled channels."};

  void run(Context& context) { features = weigh_channels(*given, *weights, context); }
};

struct Stretch {
  static constexpr About about{
      "stretch", "Scales faint features up, so that terms with a fixed unit of colour suit them."};
  In<Features> given{"features", "Colours, or any other features."};
  In<double> span{"span", "From the least to the greatest of the widest channel, at least.", 60,
                  Range{0, 1e6}};
  Out<Features> features{"features", "All channels times one factor, from 1 to 1000."};

  void run(Context& context) { features = stretch(*given, *span, context); }
};

using CueNodes =
    Nodes<Barrier, Crossing, Diffuse, LocalHistogram, Floor, Weigh, WeighChannels, Stretch>;

}  // namespace kerf::energy
