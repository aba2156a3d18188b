// Which regions of a graph are the object in a box, from cues that a pipeline weighs up.
#include <kerf/node.h>

#include "nodes/features/placement.h"
#include "nodes/saliency/box_cues.h"
#include "nodes/saliency/extent.h"
#include "nodes/saliency/groups.h"
#include "nodes/saliency/likeness.h"
#include "nodes/saliency/looks.h"
#include "nodes/saliency/spreading.h"

namespace kerf::saliency {
namespace {

constexpr Range any_weight{-1e30, 1e30};

struct OnGraph {
  In<RegionGraph> graph{"graph", "From regions.graph."};
};

struct OnBox : OnGraph {
  In<Box> box{"box", "In the image, if the graph is of a thumbnail. Absent, all of it.", optional};

  Region region() const {
    const Grid& grid = graph->labels.grid();
    return box ? features::box_on(grid, *box) : features::whole(grid);
  }
};

struct LooksNode : OnGraph {
  static constexpr About about{
      "looks",
      "Describes regions and boundaries in units of how much neighbours differ in this picture. "
      "The graph's means must be a fine and a broad slope, and then the colour, best in L*a*b*."};
  In<Array> heights{"heights", "From regions.merge."};
  Out<Features> color{"color", "For each region, its colour and its hue, whitened.", new_grid};
  Out<Features> roughness{"roughness", "The logarithms of its slopes, whitened.", new_grid};
  Out<Features> slopes{"slopes", "Those logarithms less their means.", new_grid};
  Out<Features> boundaries{
      "boundaries",
      "For each boundary, the logarithms of the change in L*a*b*, in 'color', in 'roughness' and "
      "in the histograms; of its height; and of each of the graph's cues.",
      new_grid};
  Out<Features> ragged{"ragged", "For each region, log(perimeter / the root of its area).",
                       new_grid};

  void run(Context& context) {
    const Looks looks = looks_of(*graph, context);
    color = looks.color;
    roughness = looks.roughness;
    slopes = looks.slopes;
    ragged = raggedness(*graph, context);
    boundaries = boundary_cues(*graph, looks, heights->to_vector<double>(), context);
  }
};

struct BoxCuesNode : OnBox {
  static constexpr About about{
      "box_cues",
      "Measures how deep in a box each region lies, and what parts it from the outside. The "
      "graph is as for saliency.looks."};
  In<Array> heights{"heights", "From regions.merge."};
  Out<Features> cues{
      "cues",
      "First logarithms: the depth along x and z; along y; from the nearest side; the highest "
      "boundary, and the change of colour, on the best way out; the share in the box; the relative "
      "area. Then, from 0 to 1: the contact with the picture's border but for the bottom; any "
      "contact times b; and b, the squared share of the box's sides that lie on the border.",
      new_grid};
  Out<Features> inside{"inside", "The share of each region that is in the box.", new_grid};
  Out<Features> beyond{"beyond", "1 outside the box, and on the border where it reaches that.",
                       new_grid};
  Out<Features> level{"level", "From 0 at the top of the box to 1 at its bottom.", new_grid};
  Out<Seeds> fixed{"fixed", "On the graph's grid: 1 outside the box, and 0 in it.", new_grid};

  void run(Context& context) {
    const BoxCues found = box_cues(*graph, heights->to_vector<double>(), region(), context);
    cues = found.cues;
    inside = found.inside;
    beyond = found.beyond;
    level = found.level;
    fixed = marks_outside(region(), graph->labels.grid(), context);
  }
};

struct ExtentNode : OnBox {
  static constexpr About about{"extent",
                               "Measures how well an estimate of the object fills its box."};
  In<Features> probability{"probability", "That of the object, for each region."};
  Out<Features> cues{
      "cues",
      "The log odds that the object reaches both the row and the column of a region, "
      "and the logarithm of the share of the box that it covers."};
  Out<Features> around{
      "around",
      "The lower and the higher of the highest probabilities to a region's left and right; the "
      "highest above it; below it; the mean of its column; and that of its row."};

  void run(Context& context) {
    const Extent found = extent_of(*graph, *probability, region(), context);
    cues = found.cues;
    around = found.around;
  }
};

struct GroupsNode : OnGraph {
  static constexpr About about{"groups",
                               "Describes the larger parts that each region belongs to. The graph "
                               "is as for saliency.looks."};
  In<Array> heights{"heights", "From regions.merge."};
  In<Features> marked{"marked", "From 0 to 1 for each region: whether it is outside a box, say."};
  In<std::vector<int>> counts{"counts", "Into how many parts to merge the regions.", Range{1}};
  Out<Features> cues{"cues",
                     "For each count, the root of the marked share of the region's part, and the "
                     "logarithm of that part's share of the picture."};

  void run(Context& context) {
    cues = group_cues(*graph, heights->to_vector<double>(), *marked, *counts, context);
  }
};

struct LikenessNode : OnGraph {
  static constexpr About about{
      "likeness",
      "Compares each region with all the others, to say whether it looks like the object."};
  In<Features> looks{"looks", "For each region. A distance of 1 makes two of them unlike."};
  In<Features> probability{"probability", "That of the object, for each region."};
  In<double> floor{"floor", "What is added to both densities, as a share of the picture.", 2e-5,
                   Range{1e-30, 1}};
  Out<Features> ratio{"ratio", "The logarithm of the object's density over the background's."};

  void run(Context& context) { ratio = likeness(*graph, *looks, *probability, *floor, context); }
};

struct TypicalNode : OnGraph {
  static constexpr About about{"typical",
                               "Says how typical each region's looks are of a group of regions."};
  In<Features> looks{"looks", "For each region. A distance of 1 makes two of them unlike."};
  In<Features> group{"group", "From 0 to 1: how much each region belongs to it."};
  In<double> level{"level", "The share of the group below which it hardly counts to look alike.",
                   0.1, Range{1e-30, 1e30}};
  Out<Features> score{"score", "log(1 + the share of the group that looks alike / level)."};

  void run(Context& context) { score = typicality(*graph, *looks, *group, *level, context); }
};

struct SpreadNode : OnGraph {
  static constexpr About about{
      "spread", "Evens cues out between regions that no strong boundary parts, by least squares."};
  In<Features> cues{"cues", "Any number for each region."};
  In<Features> walls{"walls", "For each boundary, the logarithm of its resistance."};
  In<double> strength{"strength", "The square of the reach in regions, across a resistance of 1.",
                      SpreadOptions{}.strength, Range{0, 1e6}};
  In<double> least_wall{"least_wall", "What is added to each resistance.",
                        SpreadOptions{}.least_wall, Range{1e-6}};
  Out<Features> result{"cues", "Weighted means of them."};

  void run(Context& context) {
    result = spread(*graph, *walls, *cues, {*strength, *least_wall}, context);
  }
};

struct NeighboursNode : OnGraph {
  static constexpr About about{"neighbours", "Gives each region the mean cues of its neighbours."};
  In<Features> cues{"cues", "Any number for each region."};
  Out<Features> result{"cues", "Their means, by the lengths of the boundaries."};

  void run(Context& context) { result = neighbour_means(*graph, *cues, context); }
};

std::size_t cues_in(const std::vector<Features>& terms) {
  std::size_t count = 0;
  for (const Features& term : terms) count += term.channels();
  return count;
}

struct WeighNode {
  static constexpr About about{"weigh", "Adds up cues, each with a weight."};
  In<std::vector<Features>> terms{"terms", "All of one size. Each channel is a cue."};
  In<std::vector<double>> weights{"weights", "One for each cue. Absent, they are 1.", optional,
                                  any_weight};
  In<double> bias{"bias", "What is added to the sum.", 0, any_weight};
  Out<Features> score{"score", "The sum."};

  void run(Context& context) {
    const std::vector<double> ones(cues_in(*terms), 1);
    score = weigh(*terms, weights ? *weights : ones, *bias, context);
  }
};

struct NetworkNode {
  static constexpr About about{
      "network",
      "Adds up cues in several ways. The first sum always counts, and each of the others, a hidden "
      "unit, only where it is above 0."};
  In<std::vector<Features>> terms{"terms", "All of one size. Each channel is a cue."};
  In<std::vector<double>> weights{
      "weights",
      "For each cue in turn its weight in each sum, and then each sum's bias. Absent, they are 1.",
      optional, any_weight};
  In<std::vector<double>> units{"units", "A factor on each sum but the first.", any_weight};
  Out<Features> score{"score", "The total."};

  void run(Context& context) {
    const std::vector<double> ones((cues_in(*terms) + 1) * (units->size() + 1), 1);
    score = weigh_in_units(*terms, weights ? *weights : ones, *units, context);
  }
};

struct LogisticNode {
  static constexpr About about{"logistic", "Turns log odds into probabilities."};
  In<Features> score{"score", "The log odds."};
  In<Features> share{"share", "A factor on the probabilities.", optional};
  Out<Features> probability{"probability", "From 0 to 1."};

  void run(Context& context) { probability = logistic(*score, share.get(), context); }
};

struct PaintNode : OnGraph {
  static constexpr About about{"paint", "Gives each pixel the cues of its region."};
  In<Features> cues{"cues", "Any number for each region."};
  Out<Features> features{"features", "On the graph's grid, and 0 outside the graph.", new_grid};

  void run(Context& context) { features = paint(*graph, *cues, context); }
};

}  // namespace

KERF_PLUGIN("saliency", KERF_VERSION, LooksNode, BoxCuesNode, ExtentNode, GroupsNode, LikenessNode,
            TypicalNode, SpreadNode, NeighboursNode, WeighNode, NetworkNode, LogisticNode,
            PaintNode)

}  // namespace kerf::saliency
