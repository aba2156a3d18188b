// A cue is a number for each region of a graph, or for each boundary. Cues are the channels of
// features on a table, so that a pipeline can weigh any of them against any other.
#pragma once

#include <kerf/image.h>
#include <kerf/region_graph.h>

namespace kerf::saliency {

// `of(i)` gives a range with the `channels` cues of row i.
template <class Of>
Features cue_table(Index rows, int channels, Context& context, const Of& of) {
  Features table(Grid::table(rows), channels, context);
  for (Index i = 0; i < rows; ++i) {
    const auto cues = of(i);
    for (int c = 0; c < channels; ++c) table.at(i, 0, c) = static_cast<float>(cues[c]);
  }
  return table;
}

// `role` is the input's name, and `of` is "regions" or "boundaries".
void require_rows(const Field& cues, std::string_view role, Index rows, std::string_view of);

// bias + the sum of each channel of each term, times its weight.
Features weigh(std::span<const Features> terms, std::span<const double> weights, double bias,
               Context& context);

// A network with one hidden layer. `weights` has a row for each cue and a last one of biases, and
// each of its columns gives a sum s as `weigh` does. The score is s_0 + sum_k units_k max(s_k, 0).
Features weigh_in_units(std::span<const Features> terms, std::span<const double> weights,
                        std::span<const double> units, Context& context);

// 1 / (1 + exp(-score)), times `share` unless that is null.
Features logistic(const Features& score, const Features* share, Context& context);

// For each region, the length of its boundaries.
std::vector<double> perimeters(const RegionGraph& graph);

// Each pixel gets the cues of its region, and those outside the graph 0.
Features paint(const RegionGraph& graph, const Features& cues, Context& context);

}  // namespace kerf::saliency
