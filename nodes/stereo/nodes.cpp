#include <kerf/node.h>

#include "nodes/stereo/aggregate.h"
#include "nodes/stereo/enlarge.h"
#include "nodes/stereo/matching.h"
#include "nodes/stereo/occlusions.h"
#include "nodes/stereo/pair.h"

namespace kerf::stereo {
namespace {

struct PairColors {
  static constexpr About about{
      "pair_colors",
      "Turns the two pictures of a stereo pair into floats on one scale, which is stretched if "
      "they are fainter than a dull photograph. Alpha is dropped."};
  In<Image> left{"left", "The left picture."};
  In<Image> right{"right", "The right picture."};
  In<double> white{"white", "The stored number that means white. Given, nothing is stretched.",
                   optional};
  Out<Features> lefts{"left", "Its grey levels or colours.", new_grid};
  Out<Features> rights{"right", "Likewise.", new_grid};

  void run(Context& context) {
    const auto [first, second] = paired_colors(*left, *right, white.as_optional(), context);
    lefts = first;
    rights = second;
  }
};

struct Shrink {
  static constexpr About about{
      "shrink", "Shrinks a stereo pair and its disparities, if it has too many of both to solve."};
  In<Features> left{"left", "The left picture's grey levels or colours."};
  In<Features> right{"right", "Those of the right picture."};
  In<int> disparities{"disparities", "How many to try, from 0 on.", Range{1, 4096}};
  In<Index> detail{"detail", "About the most pixels times disparities.", Index{1} << 25, Range{1}};
  Out<Features> small_left{"left", "The left picture, shrunk or as it was.", new_grid};
  Out<Features> small_right{"right", "Likewise.", new_grid};
  Out<int> fewer{"disparities", "How many to try in them."};

  void run(Context& context) {
    const Pair small = shrunk({*left, *right, *disparities}, *detail, context);
    small_left = small.left;
    small_right = small.right;
    fewer = small.disparities;
  }
};

struct Matching {
  static constexpr About about{
      "matching",
      "Charges each disparity of a rectified stereo pair for the differences in colour, gradients "
      "and census transform. The left pixel x matches the right pixel x - d."};
  In<Features> left{"left", "The left picture's grey levels or colours."};
  In<Features> right{"right", "Those of the right picture."};
  In<int> disparities{"disparities", "How many to try, from 0 on.", Range{1, 4096}};
  In<std::string> view{"view", "Whose pixels are labelled.", "left", OneOf{"left|right"}};
  Out<Unary> unary{"unary", "The cost of each disparity at every pixel, within 0 to 1."};

  void run(Context& context) {
    unary = matching_costs(*left, *right, *disparities, *view == "left" ? View::left : View::right,
                           context);
  }
};

struct Aggregate {
  static constexpr About about{
      "aggregate",
      "Averages each label's costs over the pixels nearby that no edge of the guide cuts off. "
      "Along a row it reaches at most 31 pixels."};
  In<Unary> unary{"unary", "Finite costs on a flat picture."};
  In<Features> guide{"guide", "Colours, or any other features."};
  In<double> spatial{"spatial", "Over this many pixels a weight falls to 1 / e.",
                     AggregateOptions{}.spatial, Range{1e-3, 1e6}};
  In<double> range{"range", "So it does over this much change in the guide.",
                   AggregateOptions{}.range, Range{1e-3, 1e6}};
  Out<Unary> averaged{"unary", "The averages."};

  void run(Context& context) { averaged = aggregate(*unary, *guide, {*spatial, *range}, context); }
};

struct CrossCheck {
  static constexpr About about{
      "cross_check",
      "Finds the left pixels whose match in the right picture does not match them in turn, and "
      "gives each the disparity of the farther surface beside it in its row."};
  In<Labels> left{"left", "The left picture's disparities."};
  In<Labels> right{"right", "The right picture's."};
  Out<Labels> disparity{"disparity", "The left picture's, with those pixels filled."};
  Out<Mask> occluded{"occluded", "Set on those pixels."};

  void run(Context& context) {
    const Checked checked = cross_check(*left, *right, context);
    disparity = checked.disparity;
    occluded = checked.occluded;
  }
};

struct LabelDistance {
  static constexpr About about{
      "label_distance",
      "Charges each label its distance from a given one. After stereo.aggregate, the cheapest "
      "label is an edge-aware weighted median."};
  In<Labels> labels{"labels", "The given labels."};
  In<int> count{"count", "How many labels there are.", Range{1, 4096}};
  In<Mask> doubtful{"doubtful", "Where the given labels count for less.", optional};
  In<float> cap{"cap", "No distance counts for more.", 3, Range{0}};
  In<float> doubt{"doubt", "The factor of the costs there.", 0.5, Range{0, 1}};
  Out<Unary> unary{"unary", "The cost of each label at every pixel."};

  void run(Context& context) {
    unary = distance_costs(*labels, *count, doubtful.get(), *doubt, *cap, context);
  }
};

struct Enlarge {
  static constexpr About about{
      "enlarge",
      "Takes the disparities of a shrunk pair back to the full size, by matching the pictures anew "
      "near them. Those of the full size stay as they are."};
  In<Features> left{"left", "The left picture's grey levels or colours."};
  In<Features> right{"right", "Those of the right picture."};
  In<int> disparities{"disparities", "How many to try, from 0 on.", Range{1, 4096}};
  In<Labels> rough{"disparity", "Those of the shrunk left picture."};
  In<Mask> rough_occluded{"occluded", "Where that has no match."};
  Out<Labels> disparity{"disparity", "Those of the left picture."};
  Out<Mask> occluded{"occluded", "The mask, as large."};

  void run(Context& context) {
    const Checked full =
        enlarged({*rough, *rough_occluded}, {*left, *right, *disparities}, context);
    disparity = full.disparity;
    occluded = full.occluded;
  }
};

}  // namespace
}  // namespace kerf::stereo

KERF_PLUGIN("stereo", KERF_VERSION, kerf::stereo::PairColors, kerf::stereo::Shrink,
            kerf::stereo::Matching, kerf::stereo::Aggregate, kerf::stereo::CrossCheck,
            kerf::stereo::LabelDistance, kerf::stereo::Enlarge)
