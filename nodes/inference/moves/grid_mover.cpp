#include "nodes/inference/moves/grid_mover.h"

#include <atomic>

#include "nodes/inference/moves/move_kernels.h"
#include "nodes/maxflow/push_relabel.h"

namespace kerf::inference {
namespace {

class GridMover final : public Mover {
 public:
  GridMover(const energy::Energy& energy, const Labels& start, bool repeats, Context& context)
      : grid_(energy, start, context),
        part_size_(std::max<Index>(16384, grid_.network().margin())),
        flows_(energy.labels()),
        spare_flows_(repeats ? most_kept_flows : 0) {}

  bool improve(Move move, std::span<std::uint8_t> touched, Context& context) override {
    const std::int32_t* last_flows = move.is_swap() ? nullptr : flows_[move.to].data();
    // A part adds to the excesses of the next one.
    for (const Index parity : {0, 1}) {
      for_parts(parity, 2, context,
                [&](maxflow::Interval part) { load_move(grid_, move, last_flows, part); });
    }
    bool gains = may_gain(move, context);
    if (gains) {
      maxflow::push_relabel_locally(grid_.any_network, context);
      gains = may_gain(move, context);
    }
    std::int32_t* flows = move.is_swap() ? nullptr : room_for_flows(move.to, context);
    for_parts(0, 1, context,
              [&](maxflow::Interval part) { finish_move(grid_, move, gains, flows, part); });
    if (gains) std::ranges::fill(touched, 1);
    return gains;
  }

  Labels labels(Context& context) const override {
    Labels copy(grid_.unary.grid(), context);
    context.for_rows(copy.grid(), [&](Index row) {
      std::copy_n(grid_.labels() + row * copy.pitch(), copy.pitch(), copy.row(row));
    });
    return copy;
  }

 private:
  static constexpr Index most_kept_flows = Index{1} << 27;  // 512 MB.

  template <class Body>
  void for_parts(Index first, Index stride, Context& context, const Body& body) const {
    const Index parts = (grid_.size() + part_size_ - 1) / part_size_;
    context.parallel_for((parts - first + stride - 1) / stride, 1, [&](Index i, Index) {
      const Index begin = (first + i * stride) * part_size_;
      body({begin, std::min(begin + part_size_, grid_.size())});
    });
  }

  bool may_gain(Move move, Context& context) const {
    std::atomic<bool> found{false};
    for_parts(0, 1, context, [&](maxflow::Interval part) {
      if (!found && has_slack(grid_, move, part)) found = true;
    });
    return found;
  }

  std::int32_t* room_for_flows(int label, Context& context) {
    const Index size = grid_.size() * std::ssize(grid_.edges);
    if (flows_[label].size() == 0 && size <= spare_flows_) {
      flows_[label] = {size, context};
      spare_flows_ -= size;
    }
    return flows_[label].data();
  }

  MoveGrid grid_;
  Index part_size_;
  std::vector<Buffer<std::int32_t>> flows_;  // Of each label's last expansion, if kept.
  Index spare_flows_;
};

}  // namespace

std::unique_ptr<Mover> grid_mover(const energy::Energy& energy, const Labels& start, bool repeats,
                                  Context& context) {
  return std::make_unique<GridMover>(energy, start, repeats, context);
}

}  // namespace kerf::inference
