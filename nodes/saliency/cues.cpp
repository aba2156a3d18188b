#include "nodes/saliency/cues.h"

#include <cmath>

#include "nodes/features/lines.h"

namespace kerf::saliency {
namespace {

std::size_t channels_of(std::span<const Features> terms) {
  if (terms.empty()) throw Error("'terms' is empty. Give at least one.");
  std::size_t channels = 0;
  for (const Features& term : terms) {
    require_same_shape(term.grid(), "terms", terms[0].grid(), "its first item");
    channels += term.channels();
  }
  return channels;
}

}  // namespace

void require_rows(const Field& cues, std::string_view role, Index rows, std::string_view of) {
  if (cues.grid().rank() == 1 && cues.grid().size() == rows) return;
  throw Error("'", role, "' is ", cues.grid().size_text(), ", but it needs a table with a row for ",
              "each of the graph's ", rows, " ", of, ".");
}

Features weigh(std::span<const Features> terms, std::span<const double> weights, double bias,
               Context& context) {
  const std::size_t channels = channels_of(terms);
  if (channels != weights.size()) {
    throw Error("there are ", weights.size(), " weights, but the terms have ", channels,
                " channels. Give one for each.");
  }
  const Grid& grid = terms[0].grid();
  Features sum(grid, 1, context);
  std::vector<float> factors{1};  // That of the bias.
  factors.insert(factors.end(), weights.begin(), weights.end());
  context.for_rows(grid, [&](Index row) {
    std::fill_n(sum.row(row), grid.width(), static_cast<float>(bias));
    std::vector<const float*> lines{sum.row(row)};
    for (const Features& term : terms) {
      for (int c = 0; c < term.channels(); ++c) lines.push_back(term.row(row, c));
    }
    features::weighted_sum(lines, factors.data(), grid.width(), sum.row(row));
  });
  return sum;
}

Features weigh_in_units(std::span<const Features> terms, std::span<const double> weights,
                        std::span<const double> units, Context& context) {
  const std::size_t channels = channels_of(terms);
  const std::size_t columns = units.size() + 1;
  if (weights.size() != (channels + 1) * columns) {
    throw Error("there are ", weights.size(), " weights, but ", channels,
                " cues and the biases need ", channels + 1, " rows of ", columns,
                ": one more than there are units.");
  }
  const auto sum_of = [&](std::size_t column) {
    std::vector<double> own(channels);
    for (std::size_t c = 0; c < channels; ++c) own[c] = weights[c * columns + column];
    return weigh(terms, own, weights[channels * columns + column], context);
  };
  Features score = sum_of(0);
  for (std::size_t k = 1; k < columns; ++k) {
    const Features sum = sum_of(k);
    const auto factor = static_cast<float>(units[k - 1]);
    const Index width = sum.grid().width();
    context.for_rows(sum.grid(), [&](Index row) {
      const float* from = sum.row(row);
      float* to = score.row(row);
      for (Index x = 0; x < width; ++x) to[x] += factor * std::max(from[x], 0.0F);
    });
  }
  return score;
}

Features logistic(const Features& score, const Features* share, Context& context) {
  if (share != nullptr) require_same_shape(share->grid(), "share", score.grid(), "score");
  Features probability(score.grid(), score.channels(), context);
  context.for_rows(score.grid(), [&](Index row) {
    for (int c = 0; c < score.channels(); ++c) {
      for (Index x = 0; x < score.grid().width(); ++x) {
        const float odds_against = std::exp(-score.at(x, row, c));
        probability.at(x, row, c) = (share != nullptr ? share->at(x, row) : 1) / (1 + odds_against);
      }
    }
  });
  return probability;
}

std::vector<double> perimeters(const RegionGraph& graph) {
  std::vector<double> lengths(graph.regions());
  for (Index e = 0; e < graph.boundaries(); ++e) {
    lengths[graph.ends(e).first] += graph.length(e);
    lengths[graph.ends(e).second] += graph.length(e);
  }
  return lengths;
}

Features paint(const RegionGraph& graph, const Features& cues, Context& context) {
  require_rows(cues, "cues", graph.regions(), "regions");
  const Grid& grid = graph.labels.grid();
  const Index regions = graph.regions();
  Features painted(grid, cues.channels(), context);
  context.for_rows(grid, [&](Index row) {
    const std::int32_t* labels = graph.labels.row(row);
    for (int c = 0; c < cues.channels(); ++c) {
      const float* from = cues.row(0, c);
      float* to = painted.row(row, c);
      for (Index x = 0; x < grid.width(); ++x) {
        to[x] = labels[x] > 0 && labels[x] <= regions ? from[labels[x] - 1] : 0;
      }
    }
  });
  return painted;
}

}  // namespace kerf::saliency
