// How well two partitions of the same pixels agree, as in the BSDS500 benchmark (Arbelaez, Maire,
// Fowlkes and Malik 2011). With S for the regions found, T for the true ones and N pixels:
//
//   covering  sum_T |T| max_S |S and T| / |S or T|,  over N
//   rand      the share of pairs of pixels that both put together, or both apart
//   voi       H(S | T) + H(T | S), in bits
//   asa       sum_S max_T |S and T|,  over N (Liu, Tuzel, Ramalingam and Chellappa 2011)
#pragma once

#include <kerf/labels.h>

namespace kerf::measure {

// The pixels that each pair of labels shares. All pixels of one label are one region.
struct Overlaps {
  struct Region {
    std::int32_t label;
    Index area;
  };
  struct Pair {
    Index found;  // These index the two lists of regions.
    Index truth;
    Index area;
  };

  bool are_one_to_one() const {
    return pairs.size() == found.size() && pairs.size() == truth.size();
  }

  std::vector<Region> found;
  std::vector<Region> truth;
  std::vector<Pair> pairs;  // Those that share any.
  Index pixels = 0;
};

// Only the pixels under the mask count, unless it is null.
Overlaps overlaps(const Labels& found, const Labels& truth, const Mask* mask, Context& context);

struct PartitionScores {
  double covering = 1;
  double rand = 1;
  double voi = 0;
  double asa = 1;
};

PartitionScores partition_scores(const Overlaps& overlaps);

// 2 |S and T| / (|S| + |T|) for each true region T, where S is the region with the same label.
std::vector<double> dice_scores(const Overlaps& overlaps);

}  // namespace kerf::measure
