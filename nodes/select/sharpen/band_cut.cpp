#include "nodes/select/sharpen/band_cut.h"

#include <cmath>
#include <numeric>

#include "nodes/energy/edges.h"
#include "nodes/energy/lattice.h"
#include "nodes/maxflow/graph_cut.h"
#include "nodes/select/sharpen/band.h"

namespace kerf::select {
namespace {

constexpr float units_per_nat = 1024;
constexpr float loyalty = 0.05F;  // In nats. Where nothing else speaks, a pixel keeps its label.
constexpr float sharpness = 2;    // Of the density's kernel, against the mean contrast.

// The nodes are the pixels that have a rival, in the order of the scan, and the sink's side
// takes the higher of its two labels.
class BandCut {
 public:
  BandCut(const Planes<float>& features, const Labels& labels, const BandTerms& terms,
          Context& context)
      : features_(features),
        terms_(terms),
        labels_(labels),
        rivals_(labels.grid(), context),
        nodes_(labels.grid(), context),
        strips_(labels.grid()),
        first_node_(strips_.size() + 1) {
    for (const Offset way : energy::neighbours(grid().rank(), grid().depth() == 1)) {
      const auto nearness = static_cast<float>(1 / energy::distance(grid(), way));
      ways_.push_back({way, nearness, true});
      ways_.push_back({{-way.x, -way.y, -way.z}, nearness, false});
    }
    context.parallel_for(strips_.size(), strips_.grain(), [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) {
        first_node_[i + 1] = terms_.rivals(strips_[i], rivals_);
      }
    });
    std::partial_sum(first_node_.begin(), first_node_.end(), first_node_.begin());
    if (size() * std::ssize(ways_) / 2 > maxflow::max_graph_size) {
      throw Error("there are ", size(), " pixels near a boundary, too many to cut at once.");
    }
    list_nodes(context);
  }

  // Changes the labels that it was given.
  void apply(float gamma, Context& context) {
    if (size() == 0) return;
    const Buffer<bool> higher = maxflow::cut_graph(graph(gamma, context), context);
    context.parallel_for(strips_.size(), strips_.grain(), [&](Index begin, Index end) {
      for (Index node = first_node_[begin]; node < first_node_[end]; ++node) {
        const Choice both = choice(pixels_[node]);
        labels_.row(0)[pixels_[node]] = higher[node] ? both.second : both.first;
      }
    });
  }

 private:
  using Choice = std::pair<std::int32_t, std::int32_t>;
  using Edge = maxflow::FlowEdge<std::int64_t>;
  struct Way {
    Offset offset;
    float nearness;
    bool forward;
  };

  const Grid& grid() const { return labels_.grid(); }
  Index size() const { return first_node_.back(); }

  // A pixel is named by its place in memory, which is the same in all the planes.
  Choice choice(Index pixel) const {
    return std::minmax(labels_.row(0)[pixel], rivals_.row(0)[pixel]);
  }
  float contrast(Index p, Index q) const {
    float sum = 0;
    for (int c = 0; c < features_.channels(); ++c) {
      const float difference = features_.row(0, c)[p] - features_.row(0, c)[q];
      sum += difference * difference;
    }
    return sum;
  }

  void list_nodes(Context& context) {
    pixels_ = Buffer<Index>(size(), context);
    context.parallel_for(strips_.size(), strips_.grain(), [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) {
        Index pixel = strips_[i].of(labels_) - labels_.row(0);
        for (Index node = first_node_[i]; node < first_node_[i + 1]; ++pixel) {
          if (labels_.row(0)[pixel] == rivals_.row(0)[pixel]) continue;
          nodes_.row(0)[pixel] = static_cast<std::int32_t>(node);
          pixels_[node++] = pixel;
        }
      }
    });
  }

  // Calls `visit(node, neighbouring pixel)` for the nodes of strip i.
  template <class Visit>
  void for_edges(Index i, Offset offset, const Visit& visit) const {
    const energy::Edges edges(grid(), strips_[i], offset);
    const Index start = strips_[i].of(labels_) - labels_.row(0);
    const Index step = edges.rows * labels_.pitch() + offset.x;
    for (Index node = first_node_[i]; node < first_node_[i + 1]; ++node) {
      const Index x = pixels_[node] - start;
      if (x >= edges.begin && x < edges.end) visit(node, pixels_[node] + step);
    }
  }

  // Also counts the edges of the graph that each strip adds.
  float mean_contrast(std::vector<Index>& first_edge, Context& context) const {
    const auto survey = [&](Index begin, Index end) {
      std::vector<double> sums(2);
      for (Index i = begin; i < end; ++i) {
        float sum = 0;
        Index count = 0;
        for (const Way& way : ways_) {
          if (!way.forward) continue;
          for_edges(i, way.offset, [&](Index node, Index q) {
            sum += contrast(pixels_[node], q);
            ++count;
            first_edge[i + 1] += static_cast<Index>(choice(pixels_[node]) == choice(q));
          });
        }
        add_each(sums, {sum, static_cast<double>(count)});
      }
      return sums;
    };
    const auto sums =
        context.reduce(strips_.size(), strips_.grain(), std::vector<double>(2), survey, add_each);
    std::partial_sum(first_edge.begin(), first_edge.end(), first_edge.begin());
    return static_cast<float>(std::max(sums[0] / std::max(sums[1], 1.0), 1e-12));
  }

  // A node's supply is what its higher label costs more than its lower.
  void charge_nodes(Index i, float mean, std::int64_t* supply) const {
    StripBuffer<float> odds;
    terms_.odds(strips_[i], rivals_, mean, odds);
    const Index start = strips_[i].of(labels_) - labels_.row(0);
    for (Index node = first_node_[i]; node < first_node_[i + 1]; ++node) {
      const Index p = pixels_[node];
      const auto change = static_cast<std::int64_t>(units_per_nat * (odds[p - start] + loyalty));
      supply[node] = labels_.row(0)[p] < rivals_.row(0)[p] ? change : -change;
    }
  }

  void charge_edges(Index i, float mean, float gamma, std::int64_t* supply, Edge* edges) const {
    for (const Way& way : ways_) {
      for_edges(i, way.offset, [&](Index node, Index q) {
        const Choice both = choice(pixels_[node]);
        const bool joined = both == choice(q);
        if (joined && !way.forward) return;
        const float likeness =
            std::exp(std::max(contrast(pixels_[node], q) * (-0.5F / mean), -30.0F));
        const auto weight =
            static_cast<std::int64_t>(units_per_nat * gamma * way.nearness * likeness);
        const std::int32_t held = labels_.row(0)[q];
        if (joined) {
          *edges++ = {static_cast<std::int32_t>(node), nodes_.row(0)[q], weight, weight};
        } else if (held == both.first || held == both.second) {
          supply[node] += held == both.first ? weight : -weight;
        }
      });
    }
  }

  maxflow::FlowGraph<std::int64_t> graph(float gamma, Context& context) const {
    std::vector<Index> first_edge(strips_.size() + 1);
    const float mean = mean_contrast(first_edge, context);
    maxflow::FlowGraph<std::int64_t> made{{size(), context}, {first_edge.back(), context}};
    context.parallel_for(strips_.size(), strips_.grain(), [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) {
        if (first_node_[i] == first_node_[i + 1]) continue;
        charge_nodes(i, mean, made.supply.data());
        charge_edges(i, mean, gamma, made.supply.data(), made.edges.data() + first_edge[i]);
      }
    });
    return made;
  }

  const Planes<float>& features_;
  const BandTerms& terms_;
  Labels labels_;
  Labels rivals_;
  Labels nodes_;  // Set only in the band.
  Strips strips_;
  std::vector<Way> ways_;
  std::vector<Index> first_node_;
  Buffer<Index> pixels_;
};

}  // namespace

void cut_band(const Planes<float>& features, const BandTerms& terms, double gamma, Labels& labels,
              Context& context) {
  BandCut(features, labels, terms, context).apply(static_cast<float>(gamma), context);
}

void cut_band(const Planes<float>& features, const Seeds* fixed, Offset reach, double gamma,
              Labels& labels, Context& context) {
  const Probes probes(labels.grid(), reach);
  const BandTerms terms{
      [&](Strip strip, Labels& rivals) {
        return find_rivals(labels, fixed, probes, strip, rivals);
      },
      [&](Strip strip, const Labels& rivals, float mean, StripBuffer<float>& odds) {
        weigh_rivals(features, labels, rivals, probes, strip, sharpness / mean, odds);
      }};
  cut_band(features, terms, gamma, labels, context);
}

}  // namespace kerf::select
