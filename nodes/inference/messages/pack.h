// One step of sequential message passing, taken by up to 16 nodes at once. No two of them are
// neighbours, and each has a lane of its own in every row of numbers below. So all arithmetic runs
// across nodes, and is as efficient with 2 labels as with 200.
//
// An edge holds one message, from whichever of its ends had its turn last (Kolmogorov 2006). A
// message is finite and its least entry is 0. Only unary costs may be infinite.
#pragma once

#include <cmath>

#include "nodes/energy/label_costs.h"

namespace kerf::inference {

inline constexpr Index pack_lanes = 16;

// What node p sends to q, from its belief  b = unary + all messages to p,  and m from q to p:
//
//   min_sum      min over a of  share * b(a) - m(a) + cost(a, .)
//   sum_product  -T log sum over a of  exp(-(b(a) - m(a) + cost(a, .)) / T)
//   mean_field   sum over a of  softmax(-b / T)(a) * cost(a, .)
enum class Rule : std::uint8_t { min_sum, sum_product, mean_field };

// One turn for every node. Going forward, each also takes the label that is best given those of its
// earlier neighbours and the messages of its later ones, which settles ties consistently.
struct Sweep {
  Rule rule = Rule::min_sum;
  bool forward = false;
  bool imposes = false;  // Forward: keep the labels, and send what they cost the neighbours.
  double temperature = 1;
  std::int32_t* labels = nullptr;  // Forward: one for each slot.
  float* marginals = nullptr;      // Forward, unless the rule is min_sum: see Slot.
};

// Sums over the nodes, without the least unary cost of each.
struct Tally {
  double value = 0;   // Forward, the labels' energy. Backward under min_sum, the lower bound.
  double size = 0;    // Backward, the sum of the sizes of the bound's terms.
  double change = 0;  // The most that a marginal moved.

  void operator+=(const Tally& other) {
    value += other.value;
    size += other.size;
    change = std::max(change, other.change);
  }
};

// Where a node's results lie, in an array with `rows` numbers for each node.
struct Slot {
  Index at(int row, int rows) const { return first * rows + Index{row} * lanes + lane; }

  Index first;
  int lanes;
  int lane;
};

// The label costs, all finite, as the kernels want them.
template <class T>
struct PackCosts {
  using Kind = energy::LabelCosts::Kind;

  // `forbidden` stands in for an infinite entry of a matrix.
  PackCosts(const energy::LabelCosts& costs, int label_count, double least_weight, double forbidden)
      : kind(costs.kind()), labels(label_count) {
    if (banded() && least_weight < 0) kind = Kind::matrix;
    if (banded()) {
      slope = static_cast<T>(costs.slope());
      cap = static_cast<T>(costs.cap());
      for (; reach < labels - 1 && costs(0, reach) < costs.cap(); ++reach) {
        near.push_back(static_cast<T>(costs(0, reach)));
      }
    }
    for (int row = 0; kind == Kind::matrix && row < 2 * labels; ++row) {
      for (int other = 0; other < labels; ++other) {
        const double cost = row < labels ? costs(row, other) : costs(other, row - labels);
        matrices.push_back(static_cast<T>(cost < HUGE_VAL ? cost : forbidden));
      }
    }
  }

  bool banded() const { return kind != Kind::matrix && kind != Kind::tables; }
  // An edge's rows are its message, its weight, and the label of its earlier end.
  Index weight_row() const { return labels * pack_lanes; }
  Index label_row() const { return (labels + 1) * pack_lanes; }
  Index edge_size() const { return (labels + 2) * pack_lanes; }
  Index scratch_size() const { return 11 * Index{labels} * pack_lanes; }

  Kind kind;
  int labels;
  T slope = 0;
  T cap = 0;
  int reach = 0;            // Banded: labels that are this far apart or more cost `cap`.
  std::vector<T> near;      // Banded: the cost at each lesser distance.
  std::vector<T> matrices;  // The matrix, and then its transpose.
  T ceiling = std::numeric_limits<T>::max();  // Messages are cut off here.
};

// An edge of each node. A node that lacks it has a weight and a message of 0.
template <class T>
struct Link {
  T* rows;
  const T* outgoing;  // A row: 1 where the node is the edge's origin, and 0 elsewhere.
  const T* table;     // For the kind `tables`: the weighted cost, in row own * labels + other.
};

template <class T>
struct Pack {
  Index first;  // Its first slot.
  int lanes;    // Rows are read up to the next multiple of 64 bytes.
  const T* unary;
  const T* share;
  std::span<const Link<T>> earlier;
  std::span<const Link<T>> later;
  Index ahead = 0;  // This far beyond its rows lie those of a turn that comes soon.
};

// Tallies are kept by lane until a run of packs is over.
struct LaneTallies {
  Tally total() const {
    Tally sum;
    for (Index i = 0; i < pack_lanes; ++i) sum += {value[i], size[i], change[i]};
    return sum;
  }

  std::array<double, pack_lanes> value{};
  std::array<double, pack_lanes> size{};
  std::array<float, pack_lanes> change{};
};

// Sends the pack's messages in the direction of the sweep.
void take_turn(const Pack<float>& pack, const PackCosts<float>& costs, const Sweep& sweep,
               float* scratch, LaneTallies& tallies);
void take_turn(const Pack<double>& pack, const PackCosts<double>& costs, const Sweep& sweep,
               double* scratch, LaneTallies& tallies);

}  // namespace kerf::inference
