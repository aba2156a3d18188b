#include "nodes/inference/messages/stripes.h"

#include <numeric>

#include "nodes/energy/edges.h"
#include "nodes/inference/messages/stripe_records.h"

namespace kerf::inference {
namespace {

const float* facing(bool outgoing) {
  alignas(KERF_ALIGNMENT) static constexpr auto rows = [] {
    std::array<std::array<float, pack_lanes>, 2> both{};
    both[1].fill(1);
    return both;
  }();
  return rows[outgoing ? 1 : 0].data();
}

class Stripes : public Network {
 public:
  Stripes(const energy::Energy& energy, StripeLayout layout, double weights, Sharing sharing,
          Context& context)
      : layout_(std::move(layout)),
        costs_(energy.costs(), energy.labels(), energy.least_weight(), 0),
        sharing_(sharing),
        records_(energy, layout_, costs_, context) {
    const double largest = std::max(energy.costs().greatest(), -energy.costs().least());
    facts_ = {.slots = layout_.packs() * pack_lanes,
              .constant = records_.constant(),
              .constant_size = records_.constant_size(),
              .edge_size = weights * largest * (costs_.banded() ? 1 : 3)};
    note_precision(costs_, 2 * std::ssize(layout_.headings));
    plan_wavefront();
  }

  void locate(Strip strip, Slot* slots) const override {
    layout_.for_pixels(strip.row, strip.x, strip.x + strip.size, [&](Index x, Index pack, Index i) {
      slots[x - strip.x] = {pack * pack_lanes, pack_lanes, static_cast<int>(i)};
    });
  }

  void clear_messages(Context& context) override { records_.clear_messages(context); }

 private:
  // A group may take a batch of steps once the group to its left is past the same rows.
  void plan_wavefront() {
    const Index batch = std::max<Index>(16, layout_.steps / 64);
    const Index head_start = layout_.lag * pack_lanes;
    for (Index group = 0; group < layout_.groups; ++group) {
      for (Index step = 0; step < layout_.steps;) {
        const Index nth = (step + group * head_start) / batch;
        const Index end = std::min(layout_.steps, (nth + 1) * batch - group * head_start);
        stages_.resize(std::max<std::size_t>(stages_.size(), nth + group + 1));
        stages_[nth + group].push_back({layout_.pack(group, step, 0), layout_.pack(group, end, 0)});
        step = end;
      }
    }
  }

  // The edges of a pack, and which of them lie in copies.
  struct Neighbours {
    std::array<std::vector<Link<float>>, 2> links;  // Earlier and later.
    std::vector<Seam> sent;
    bool in_place = false;
  };

  void find_links(Index pack, bool forward, float* copies, Neighbours& found) const {
    const Index group = pack / layout_.columns / layout_.steps;
    const Index step = pack / layout_.columns % layout_.steps;
    const Index column = pack % layout_.columns;
    for (auto& side : found.links) side.clear();
    found.sent.clear();
    found.in_place = column > 0 && column + 1 < layout_.columns;
    for (Index k = 0; k < std::ssize(layout_.headings); ++k) {
      const Heading& heading = layout_.headings[k];
      found.links[layout_.starts_first(column, heading) ? 1 : 0].push_back(
          {records_.edge(pack, k), facing(!heading.turned), nullptr});

      const Index seams = layout_.seams_to(column, -heading.offset.x);
      const Index there = column - heading.offset.x - seams * layout_.columns;
      const Index then = step - heading.rows + seams * layout_.lag;
      const bool later = !layout_.starts_first(there, heading);
      float* rows = records_.edge_if_any(group, then, there, k);
      if (seams != 0 || rows == nullptr) {
        const Index beyond = then - seams * layout_.lag * pack_lanes;
        const Seam seam{
            copies + k * costs_.edge_size(), rows,
            seams != 0 ? records_.edge_if_any(group + seams, beyond, there, k) : nullptr, seams};
        seam.prefetch((forward ? 1 : -1) * layout_.columns * records_.size(), costs_.edge_size());
        seam.fetch(costs_.edge_size());
        if (later == forward) found.sent.push_back(seam);
        found.in_place = false;
        rows = seam.rows;
      }
      found.links[later ? 1 : 0].push_back({rows, facing(heading.turned), nullptr});
    }
  }

  Tally visit(Run run, const Sweep& sweep, Context& context) override {
    const Buffer<float> scratch(
        costs_.scratch_size() + std::ssize(layout_.headings) * costs_.edge_size(), context);
    const Index stride = sweep.forward ? records_.size() : -records_.size();
    const Index ahead = (1 + 8192 / records_.size() / 4) * stride;
    Neighbours near;
    auto& [earlier, later] = near.links;
    alignas(KERF_ALIGNMENT) std::array<float, pack_lanes> share{};
    LaneTallies tallies;
    // A run is made of whole steps.
    for (Index i = 0, left = 0; i < run.size(); ++i) {
      const Index pack = run.nth(i, sweep);
      left = (left == 0 ? layout_.columns : left) - 1;
      if (near.in_place && left > 0) {  // Within a stripe, the edges move on with the pack.
        for (Link<float>& link : earlier) link.rows += stride;
        for (Link<float>& link : later) link.rows += stride;
      } else {
        find_links(pack, sweep.forward, &scratch[costs_.scratch_size()], near);
        const auto chains = static_cast<float>(std::max(earlier.size(), later.size()));
        share.fill(sharing_ == Sharing::chains ? 1 / chains : 1);
      }
      take_turn({pack * pack_lanes, pack_lanes, records_.unary(pack), share.data(), earlier, later,
                 ahead},
                costs_, sweep, scratch.data(), tallies);
      for (const Seam& seam : near.sent) seam.put_back(costs_.edge_size());
    }
    return tallies.total();
  }

  StripeLayout layout_;
  PackCosts<float> costs_;
  Sharing sharing_;
  StripeRecords records_;
};

// Whether the edges round some 2x2 pixels all have a weight.
bool has_square(const Pairwise& pairwise) {
  const std::vector<Offset>& offsets = pairwise.offsets();
  if (offsets.size() < 2 || offsets[0] != Offset{1, 0, 0} || offsets[1] != Offset{0, 1, 0}) {
    return false;
  }
  const Grid& grid = pairwise.grid();
  for (Index y = 0; y < grid.rows(); ++y) {
    for (Index x = 0; (y + 1) % grid.height() != 0 && x + 1 < grid.width(); ++x) {
      if (pairwise.at(x, y, 0) != 0 && pairwise.at(x, y + 1, 0) != 0 && pairwise.at(x, y, 1) != 0 &&
          pairwise.at(x + 1, y, 1) != 0) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

std::unique_ptr<Network> as_stripes(const energy::Energy& energy, Sharing sharing,
                                    Context& context) {
  const Grid& grid = energy.grid();
  const bool fills_lanes = grid.size() >= 2048 && grid.width() > pack_lanes && grid.rows() >= 4;
  if (!energy.fits_planes() || !fills_lanes) return nullptr;
  const Pairwise& pairwise = energy.pairwise();
  const bool cyclic = has_square(pairwise);
  const auto sums = sum_strips(grid, 2, context, [&](Strip strip, double* sum) {
    for (int k = 0; k < pairwise.channels(); ++k) {
      const energy::Edges edges(grid, strip, pairwise.offsets()[k]);
      const std::span weights(strip.of(pairwise, k) + edges.begin, edges.size());
      if (!cyclic) sum[0] += static_cast<double>(edges.size() - std::ranges::count(weights, 0.0F));
      sum[1] += std::transform_reduce(weights.begin(), weights.end(), 0.0, std::plus(),
                                      [](double weight) { return std::abs(weight); });
    }
  });
  if (sums[0] < static_cast<double>(grid.size()) && !cyclic) return nullptr;
  // Where edges dwarf the unary costs, the allowance for rounding would swallow a bound.
  const double mean_edge = sums[1] / static_cast<double>(pairwise.data().size()) *
                           (energy.costs().greatest() - energy.costs().least());
  if (sharing == Sharing::chains && mean_edge > 256 * energy.greatest_unary()) return nullptr;
  return std::make_unique<Stripes>(energy, StripeLayout(grid, pairwise.offsets()), sums[1], sharing,
                                   context);
}

}  // namespace kerf::inference
