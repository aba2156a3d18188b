#include "nodes/inference/messages/stripe_records.h"

#include <kerf/room.h>

#include "nodes/energy/edges.h"

namespace kerf::inference {

StripeRecords::StripeRecords(const energy::Energy& energy, const StripeLayout& layout,
                             const PackCosts<float>& costs, Context& context)
    : layout_(layout),
      costs_(costs),
      record_(costs.weight_row() + std::ssize(layout.headings) * costs.edge_size()) {
  const double inputs = static_cast<double>(energy.unary().data().size()) * sizeof(float);
  require_room(static_cast<double>(layout.packs() * record_) * sizeof(float) + inputs,
               "message passing", energy.grid(), energy.labels());
  records_ = Buffer<float>(layout.packs() * record_, context);
  const auto lay_out_steps = [&](Index begin, Index end) {
    std::vector<double> sums(2);
    for (Index i = begin; i < end; ++i) lay_out(energy, i / layout.steps, i % layout.steps, sums);
    return sums;
  };
  sums_ = context.reduce(layout.groups * layout.steps, 32, std::vector<double>(2), lay_out_steps,
                         add_each);
}

void StripeRecords::clear_messages(Context& context) {
  context.parallel_for(layout_.packs(), 256, [&](Index begin, Index end) {
    for (Index pack = begin; pack < end; ++pack) {
      for (Index k = 0; k < std::ssize(layout_.headings); ++k) {
        std::fill_n(edge(pack, k), costs_.weight_row(), 0.0F);
      }
    }
  });
}

// Fills the records of one step, and adds up the least unary costs and their sizes.
void StripeRecords::lay_out(const energy::Energy& energy, Index group, Index step,
                            std::vector<double>& sums) {
  const Grid& grid = energy.grid();
  const Index first = layout_.pack(group, step, 0);
  std::fill_n(unary(first), layout_.columns * record_, 0.0F);
  const auto copy = [&](const float* from, Index begin, Index end, float* to) {
    for (Index x = begin, pitch = record_; x < end; ++x) to[x * pitch] = from[x];
  };
  for (Index i = 0; i < pack_lanes; ++i) {
    const Index x = (group * pack_lanes + i) * layout_.columns;
    const Strip strip{step - layout_.lag * i, x, std::min(layout_.columns, grid.width() - x)};
    if (strip.row < 0 || strip.row >= grid.rows() || strip.size <= 0) continue;
    for (int a = 0; a < costs_.labels; ++a) {
      copy(strip.of(energy.unary(), a), 0, strip.size, unary(first) + a * pack_lanes + i);
    }
    for (Index k = 0; k < std::ssize(layout_.headings); ++k) {
      const Heading& heading = layout_.headings[k];
      const energy::Edges edges(grid, strip, heading.offset);
      if (edges.size() == 0) continue;
      const Pairwise& given = energy.pairwise();
      const Index to_origin = heading.turned ? heading.rows * given.pitch() + heading.offset.x : 0;
      copy(strip.of(given, heading.channel) + to_origin, edges.begin, edges.end,
           edge(first, k) + costs_.weight_row() + i);
    }
  }
  for (Index column = 0; column < layout_.columns; ++column) lower(unary(first + column), sums);
}

void StripeRecords::lower(float* costs, std::vector<double>& sums) const {
  std::array<float, pack_lanes> least{};
  least.fill(HUGE_VALF);
  const float* end = costs + costs_.weight_row();
  for (const float* row = costs; row < end; row += pack_lanes) {
    for (Index i = 0; i < pack_lanes; ++i) least[i] = row[i] < least[i] ? row[i] : least[i];
  }
  for (float* row = costs; row < end; row += pack_lanes) {
    for (Index i = 0; i < pack_lanes; ++i) row[i] -= least[i];
  }
  double sum = 0;
  double size = 0;
  for (const float base : least) {
    sum += base;
    size += std::abs(base);
  }
  sums[0] += sum;
  sums[1] += size;
}

}  // namespace kerf::inference
