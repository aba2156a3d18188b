// Two slow, plain ways to the smallest mask of least energy. Both work in doubles, and so are exact
// for terms that are small multiples of a power of two.
#pragma once

#include <kerf/energy.h>
#include <kerf/labels.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace kerf::maxflow {

using Labelling = std::vector<bool>;

struct PlainEnergy {
  struct Edge {
    Index from;
    Index to;
    double along;    // With labels 0 and 1.
    double against;  // With labels 1 and 0.
  };

  PlainEnergy(const Unary& unary, const Pairwise& pairwise)
      : PlainEnergy(unary, pairwise, pairwise) {}
  PlainEnergy(const Unary& unary, const Pairwise& pairwise, const Pairwise& against) {
    const Grid& grid = unary.grid();
    for (Index p = 0; p < grid.size(); ++p) {
      const Index x = p % grid.width();
      const Index row = p / grid.width();
      costs.push_back({unary.at(x, row, 0), unary.at(x, row, 1)});
      for (int k = 0; k < pairwise.channels(); ++k) {
        const Offset offset = pairwise.offsets()[k];
        const Index to_x = x + offset.x;
        const Index to_y = row % grid.height() + offset.y;
        const Index to_z = row / grid.height() + offset.z;
        if (std::min({to_x, to_y, to_z}) < 0) continue;
        if (to_x >= grid.width() || to_y >= grid.height() || to_z >= grid.depth()) continue;
        edges.push_back({p, (to_z * grid.height() + to_y) * grid.width() + to_x,
                         pairwise.at(x, row, k), against.at(x, row, k)});
      }
    }
  }

  double of(const Labelling& labels) const {
    double sum = 0;
    for (std::size_t p = 0; p < costs.size(); ++p) sum += costs[p][labels[p] ? 1 : 0];
    for (const Edge& edge : edges) {
      if (labels[edge.from] != labels[edge.to]) sum += labels[edge.to] ? edge.along : edge.against;
    }
    return sum;
  }

  std::vector<std::array<double, 2>> costs;
  std::vector<Edge> edges;
};

inline Labelling labelling_of(const Mask& mask) {
  Labelling labels;
  for (Index row = 0; row < mask.grid().rows(); ++row) {
    labels.insert(labels.end(), mask.row(row), mask.row(row) + mask.grid().width());
  }
  return labels;
}

// The smallest minimiser is a subset of every other, so counting upwards meets it first.
inline Labelling brute_force(const PlainEnergy& energy) {
  Labelling labels(energy.costs.size());
  Labelling best = labels;
  double least = energy.of(labels);
  for (unsigned bits = 1; bits < 1U << labels.size(); ++bits) {
    for (std::size_t p = 0; p < labels.size(); ++p) labels[p] = (bits >> p & 1) != 0;
    if (const double sum = energy.of(labels); sum < least) {
      least = sum;
      best = labels;
    }
  }
  return best;
}

// Dinic 1970. Label 1 is what the source can still reach at the end.
class Dinic {
 public:
  explicit Dinic(const PlainEnergy& energy)
      : source_(std::ssize(energy.costs)), sink_(source_ + 1), arcs_of_(source_ + 2) {
    for (Index p = 0; p < source_; ++p) {
      const double gain = energy.costs[p][0] - energy.costs[p][1];
      if (gain > 0) join(source_, p, gain, 0);
      if (gain < 0) join(p, sink_, -gain, 0);
    }
    for (const auto& edge : energy.edges) join(edge.from, edge.to, edge.against, edge.along);
  }

  Labelling solve() {
    while (find_levels()) {
      next_.assign(arcs_of_.size(), 0);
      while (augment(source_, INFINITY) > 0) {
      }
    }
    Labelling labels(source_);
    for (Index p = 0; p < source_; ++p) labels[p] = level_[p] >= 0;
    return labels;
  }

 private:
  struct Arc {
    Index to;
    double room;
  };

  void join(Index from, Index to, double along, double against) {
    arcs_of_[from].push_back(std::ssize(arcs_));
    arcs_.push_back({to, along});
    arcs_of_[to].push_back(std::ssize(arcs_));
    arcs_.push_back({from, against});
  }

  bool find_levels() {
    level_.assign(arcs_of_.size(), -1);
    level_[source_] = 0;
    std::vector<Index> queue{source_};
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const Index a : arcs_of_[queue[i]]) {
        if (arcs_[a].room <= 0 || level_[arcs_[a].to] >= 0) continue;
        level_[arcs_[a].to] = level_[queue[i]] + 1;
        queue.push_back(arcs_[a].to);
      }
    }
    return level_[sink_] >= 0;
  }

  double augment(Index node, double most) {
    if (node == sink_) return most;
    for (Index& i = next_[node]; i < std::ssize(arcs_of_[node]); ++i) {
      const Index a = arcs_of_[node][i];
      if (arcs_[a].room <= 0 || level_[arcs_[a].to] != level_[node] + 1) continue;
      const double sent = augment(arcs_[a].to, std::min(most, arcs_[a].room));
      if (sent == 0) continue;
      arcs_[a].room -= sent;
      arcs_[a ^ 1].room += sent;
      return sent;
    }
    return 0;
  }

  Index source_;
  Index sink_;
  std::vector<std::vector<Index>> arcs_of_;
  std::vector<Arc> arcs_;
  std::vector<Index> level_;
  std::vector<Index> next_;
};

}  // namespace kerf::maxflow
