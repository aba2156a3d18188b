#include "nodes/maxflow/directed_terms.h"

#include "nodes/energy/lattice.h"
#include "nodes/maxflow/binary_energy.h"
#include "nodes/maxflow/stencil.h"
#include "nodes/maxflow/window.h"

namespace kerf::maxflow {
namespace {

// How the terms have fared in floats.
struct Fidelity {
  Index terms = 0;  // That are not 0.
  Index faint = 0;
  bool rounded = false;
  bool repels = false;
};

// Fills rows of the terms. Each gathers from the edges at both of its ends, and so writes no other.
class RowFiller {
 public:
  RowFiller(const energy::Energy& energy, DirectedTerms& terms, double faint_below)
      : energy_(energy),
        terms_(terms),
        faint_below_(faint_below),
        shared_{form_of(0, 1), form_of(0, -1)},
        gaps_(energy.grid().width()),
        numbers_(gaps_.size()) {}

  void fill(Index row) {
    energy_.unary().exact().read_row(row, 1, gaps_.data());
    energy_.unary().exact().read_row(row, 0, numbers_.data());
    for (std::size_t x = 0; x < gaps_.size(); ++x) gaps_[x] -= numbers_[x];
    for (int k = 0; k < terms_.along.channels(); ++k) {
      const Offset offset = terms_.along.offsets()[k];
      float* along = terms_.along.row(row, k);
      float* against = terms_.against.row(row, k);
      each_edge(row, k, [&](Index x, double size, const NormalForm& form) {
        gaps_[x] += size * (form.rows[1] - form.rows[0]);
        along[x] = narrowed(size * form.link[0]);
        against[x] = narrowed(size * form.link[1]);
        fidelity.repels |= form.repels && size > 0;
      });
      if (Window::of(energy_.grid()).edges_in(row, opposite(offset)).size() == 0) continue;
      each_edge(row - offset.y - offset.z * energy_.grid().height(), k,
                [&](Index x, double size, const NormalForm& form) {
                  gaps_[x + offset.x] += size * (form.columns[1] - form.columns[0]);
                });
    }
    float* costs0 = terms_.unary.row(row, 0);
    float* costs1 = terms_.unary.row(row, 1);
    for (std::size_t x = 0; x < gaps_.size(); ++x) {
      const float gap = narrowed(gaps_[x]);
      costs0[x] = std::max(-gap, 0.0F);
      costs1[x] = std::max(gap, 0.0F);
    }
  }

  Fidelity fidelity;

 private:
  NormalForm form_of(Index table, double sign) const {
    const auto cost = [&](int a, int b) { return sign * energy_.costs()(a, b, table); };
    return NormalForm({cost(0, 0), cost(0, 1), cost(1, 0), cost(1, 1)});
  }

  // Visits the edges that start in the row: each is `size` times `form`.
  template <class Visit>
  void each_edge(Index row, int channel, const Visit& visit) {
    const Grid& grid = energy_.grid();
    const Interval edges = Window::of(grid).edges_in(row, terms_.along.offsets()[channel]);
    energy_.pairwise().exact().read_row(row, channel, numbers_.data());
    const bool own_tables = energy_.costs().kind() == energy::LabelCosts::Kind::tables;
    const Index first = channel * grid.size() + row * grid.width();
    for (Index x = edges.begin; x < edges.end; ++x) {
      const double weight = numbers_[x];
      if (own_tables) {
        visit(x, std::abs(weight), form_of(first + x, std::copysign(1.0, weight)));
      } else {
        visit(x, std::abs(weight), shared_[weight < 0]);
      }
    }
  }

  float narrowed(double term) {
    const auto narrow = static_cast<float>(term);
    fidelity.terms += term != 0;
    fidelity.faint += term != 0 && std::abs(term) < faint_below_;
    fidelity.rounded |= narrow != term;
    return narrow;
  }

  const energy::Energy& energy_;
  DirectedTerms& terms_;
  double faint_below_;
  std::array<NormalForm, 2> shared_;  // For a weight of 1, and of -1.
  std::vector<double> gaps_;
  std::vector<double> numbers_;
};

}  // namespace

std::optional<DirectedTerms> directed_terms(const energy::Energy& energy, Context& context) {
  const std::vector<Offset>& offsets = energy.pairwise().offsets();
  if (offsets.empty() || !std::ranges::all_of(offsets, energy::is_neighbour)) return {};
  const double heaviest = std::max(energy.greatest_weight(), -energy.least_weight()) *
                          std::max(energy.costs().greatest(), -energy.costs().least());
  if (!(heaviest > 0x1p-80 && heaviest < (energy.whole() ? 0x1p44 : 0x1p80))) return {};

  const Grid& grid = energy.grid();
  DirectedTerms terms{{grid, 2, context}, {grid, offsets, context}, {grid, offsets, context}};
  const auto fill = [&](Index begin, Index end) {
    RowFiller filler(energy, terms, heaviest * 0x1p-30);
    for (Index row = begin; row < end; ++row) filler.fill(row);
    return filler.fidelity;
  };
  const Fidelity all = context.reduce(
      grid.rows(), Context::row_grain(grid), Fidelity{}, fill, [](Fidelity& sum, Fidelity part) {
        sum = {sum.terms + part.terms, sum.faint + part.faint, sum.rounded || part.rounded,
               sum.repels || part.repels};
      });
  if (all.repels || (all.rounded && energy.whole()) || all.faint * 64 > all.terms) return {};
  return terms;
}

}  // namespace kerf::maxflow
