#include <kerf/random.h>
#include <kerf/strips.h>

#include <cmath>

#include "nodes/inference/sampling/site_updates.h"

namespace kerf::inference {
namespace {

// Greedily, so that no edge joins two nodes of one colour.
std::vector<std::vector<std::int32_t>> colour_classes(const energy::Graph& graph,
                                                      Context& context) {
  std::vector<std::vector<std::int32_t>> classes;
  const Buffer<std::int32_t> colours(graph.nodes(), context);
  std::vector<Index> taken_for;
  for (std::int32_t p = 0; p < graph.nodes(); ++p) {
    for (const energy::Arc& arc : graph.arcs(p)) {
      if (arc.to < p) taken_for[colours[arc.to]] = p;
    }
    std::size_t colour = 0;
    while (colour < classes.size() && taken_for[colour] == p) ++colour;
    if (colour == classes.size()) {
      classes.emplace_back();
      taken_for.push_back(-1);
    }
    colours[p] = static_cast<std::int32_t>(colour);
    classes[colour].push_back(p);
  }
  return classes;
}

class GraphUpdates final : public SiteUpdates {
 public:
  GraphUpdates(const Energy& energy, const Labels& start, Context& context)
      : grid_(energy.grid()),
        graph_(energy.graph(context)),
        classes_(colour_classes(graph_, context)),
        labels_(energy::by_node(start, context)) {}

  void sweep(const SiteSweep& sweep, Context& context) override {
    const int labels = graph_.labels();
    if (sweep.tally && tallies_.size() == 0) {
      tallies_ = Buffer<double>(graph_.nodes() * labels, context);
      std::ranges::fill(tallies_, 0);
    }
    for (const std::vector<std::int32_t>& nodes : classes_) {
      context.parallel_for(std::ssize(nodes), 1 + 8192 / labels, [&](Index begin, Index end) {
        std::vector<double> costs(labels);
        std::vector<Index> broken(labels);
        for (Index i = begin; i < end; ++i) {
          const Index p = nodes[i];
          local_costs(p, costs, broken);
          const auto best = std::ranges::min_element(costs);
          if (*best == HUGE_VAL) continue;  // A self-loop forbids what is left.
          if (sweep.temperature > 0) {
            labels_[p] = draw(p, costs, *best, sweep);
          } else if (*best < costs[labels_[p]]) {
            labels_[p] = static_cast<std::int32_t>(best - costs.begin());
          }
        }
      });
    }
  }

  Labels labels(Context& context) const override {
    return energy::on_grid(labels_, grid_, context);
  }

  Planes<float> tallies(double factor, Context& context) const override {
    const int labels = graph_.labels();
    Planes<float> planes(grid_, labels, context);
    for_strips(grid_, context, [&](Strip strip) {
      const double* tally = &tallies_[(strip.row * grid_.width() + strip.x) * labels];
      for (Index x = 0; x < strip.size; ++x) {
        for (int l = 0; l < labels; ++l) {
          strip.of(planes, l)[x] = static_cast<float>(*tally++ * factor);
        }
      }
    });
    return planes;
  }

 private:
  void local_costs(Index p, std::span<double> costs, std::span<Index> broken) const {
    std::ranges::copy(graph_.unary(p), costs.begin());
    std::ranges::fill(broken, 0);
    const int labels = graph_.labels();
    for (const energy::Arc& arc : graph_.arcs(p)) {
      const std::int32_t other = labels_[arc.to];
      for (int l = 0; l < labels; ++l) {
        const double cost = graph_.cost(arc, l, other);
        broken[l] += cost == HUGE_VAL ? 1 : 0;
        costs[l] += cost == HUGE_VAL ? 0 : cost;
      }
    }
    Index fewest = std::numeric_limits<Index>::max();
    for (int l = 0; l < labels; ++l) {
      if (costs[l] < HUGE_VAL) fewest = std::min(fewest, broken[l]);
    }
    for (int l = 0; l < labels; ++l) {
      if (broken[l] > fewest) costs[l] = HUGE_VAL;
    }
  }

  // Turns the costs into odds.
  std::int32_t draw(Index p, std::span<double> costs, double least, const SiteSweep& sweep) const {
    double sum = 0;
    for (double& cost : costs) {
      const double excess = (cost - least) / sweep.temperature;
      cost = excess < 44 ? std::exp(-excess) : 0;
      sum += cost;
    }
    const int labels = graph_.labels();
    for (int l = 0; sweep.tally && l < labels; ++l) tallies_[p * labels + l] += costs[l] / sum;
    const double drawn = Random(Random(sweep.key + p).bits()).uniform() * sum;
    std::int32_t label = 0;
    double below = costs[0];
    while (below <= drawn && label + 1 < labels) below += costs[++label];
    return label;
  }

  Grid grid_;
  const energy::Graph& graph_;
  std::vector<std::vector<std::int32_t>> classes_;
  Buffer<std::int32_t> labels_;
  Buffer<double> tallies_;
};

}  // namespace

std::unique_ptr<SiteUpdates> graph_updates(const Energy& energy, const Labels& start,
                                           Context& context) {
  return std::make_unique<GraphUpdates>(energy, start, context);
}

}  // namespace kerf::inference
