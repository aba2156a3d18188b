#include <kerf/random.h>

#include "nodes/energy/edges.h"
#include "nodes/inference/sampling/half_row.h"

namespace kerf::inference {
namespace {

// Planes with the even pixels of each row apart from the odd ones, so that every lane of a vector
// has work to do. Half row 2 * row + (x & 1) holds pixel x at x / 2. All else is 0, including at
// least one element before and after each run.
template <class T>
class SplitPlanes {
 public:
  SplitPlanes() = default;
  SplitPlanes(const Grid& grid, int channels, Context& context)
      : channels_(channels),
        pitch_(((grid.width() + 1) / 2 + line - 1) / line * line + line),
        memory_(2 * grid.rows() * channels * pitch_ + line, context) {
    context.parallel_for(memory_.size(), 1 << 16, [&](Index begin, Index end) {
      std::fill(memory_.data() + begin, memory_.data() + end, T{});
    });
  }

  bool empty() const { return channels_ == 0; }
  Index pitch() const { return pitch_; }
  T* run(Index half_row, int channel = 0) const {
    return memory_.data() + line + (half_row * channels_ + channel) * pitch_;
  }

  // The pixels [begin, end) of a row.
  template <class From>
  void put(Index row, int channel, const From* from, Index begin, Index end) {
    for (const int odd : {0, 1}) {
      T* to = run(2 * row + odd, channel);
      for (Index i = (begin + 1 - odd) / 2; i < (end + 1 - odd) / 2; ++i) {
        to[i] = static_cast<T>(from[2 * i + odd]);
      }
    }
  }
  template <class To>
  void get(Index row, int channel, Index width, T factor, To* to) const {
    const T* even = run(2 * row, channel);
    const T* odd = run(2 * row + 1, channel);
    for (Index i = 0; i < (width + 1) / 2; ++i) {  // Rows of Planes have an even pitch.
      to[2 * i] = static_cast<To>(even[i] * factor);
      to[2 * i + 1] = static_cast<To>(odd[i] * factor);
    }
  }

 private:
  static constexpr Index line = KERF_ALIGNMENT / sizeof(float);

  int channels_ = 0;
  Index pitch_ = 0;
  Buffer<T> memory_;
};

class GridUpdates final : public SiteUpdates {
 public:
  GridUpdates(const Energy& energy, const Labels& start, Context& context)
      : grid_(energy.grid()),
        offsets_(energy.pairwise().offsets()),
        costs_{energy.labels(),
               energy.costs().kind(),
               static_cast<float>(energy.costs().slope()),
               static_cast<float>(energy.costs().cap()),
               {}},
        unary_(grid_, energy.labels(), context),
        weights_(grid_, energy.pairwise().channels(), context),
        labels_(grid_, 1, context) {
    if (costs_.kind == energy::LabelCosts::Kind::matrix) costs_.matrix = energy.costs().floats();
    const Index width = grid_.width();
    context.for_rows(grid_, [&](Index row) {
      labels_.put(row, 0, start.row(row), 0, width);
      for (int l = 0; l < costs_.labels; ++l) {
        unary_.put(row, l, energy.unary().row(row, l), 0, width);
      }
      for (int k = 0; k < std::ssize(offsets_); ++k) {
        const energy::Edges edges(grid_, {row, 0, width}, offsets_[k]);
        weights_.put(row, k, energy.pairwise().row(row, k), edges.begin, edges.end);
      }
    });
  }

  // Rows whose y and z are each even or each odd share no edge.
  void sweep(const SiteSweep& sweep, Context& context) override {
    if (sweep.tally && tallies_.empty()) tallies_ = {grid_, costs_.labels, context};
    const Index grain = 1 + 65536 / ((grid_.width() + 16) * costs_.labels);
    for (int colour = 0; colour < (grid_.depth() > 1 ? 4 : 2); ++colour) {
      const Index across = (grid_.height() + 1 - colour % 2) / 2;
      const Index slices = (grid_.depth() + 1 - colour / 2) / 2;
      context.parallel_for(across * slices, grain, [&](Index begin, Index end) {
        struct alignas(KERF_ALIGNMENT) Vector {
          std::array<float, KERF_ALIGNMENT / sizeof(float)> lanes;
        };
        std::vector<Vector> scratch(costs_.labels);
        for (Index i = begin; i < end; ++i) {
          const Index y = i % across * 2 + colour % 2;
          const Index z = i / across * 2 + colour / 2;
          for (const int odd : {0, 1}) update(y, z, odd, sweep, scratch[0].lanes.data());
        }
      });
    }
  }

  Labels labels(Context& context) const override {
    Labels labels(grid_, context);
    context.for_rows(grid_, [&](Index y) { labels_.get(y, 0, grid_.width(), 1, labels.row(y)); });
    return labels;
  }

  Planes<float> tallies(double factor, Context& context) const override {
    Planes<float> planes(grid_, costs_.labels, context);
    context.for_rows(grid_, [&](Index row) {
      for (int l = 0; l < costs_.labels; ++l) {
        tallies_.get(row, l, grid_.width(), factor, planes.row(row, l));
      }
    });
    return planes;
  }

 private:
  void update(Index y, Index z, int odd, SiteSweep sweep, float* scratch) const {
    const Index own = 2 * (z * grid_.height() + y) + odd;
    HalfRow row{(grid_.width() + 1 - odd) / 2, labels_.run(own), unary_.run(own),
                sweep.tally ? tallies_.run(own) : nullptr, unary_.pitch()};
    row.ahead = unary_.run(std::min(own + (odd == 0 ? 1 : 3), 2 * grid_.rows() - 1)) - row.unary;
    for (int k = 0; k < std::ssize(offsets_); ++k) {
      for (const int sign : {1, -1}) {
        const Index to_y = y + Index{sign} * offsets_[k].y;
        const Index to_z = z + Index{sign} * offsets_[k].z;
        if (to_y < 0 || to_y >= grid_.height() || to_z < 0 || to_z >= grid_.depth()) continue;
        const int x = odd + sign * offsets_[k].x;  // That of the first pixel's neighbour.
        const Index other = 2 * (to_z * grid_.height() + to_y) + (x & 1);
        const float* weights = sign > 0 ? weights_.run(own, k) : weights_.run(other, k) + (x >> 1);
        row.neighbours[row.neighbour_count++] = {labels_.run(other) + (x >> 1), weights, sign < 0};
      }
    }
    sweep.key = Random(sweep.key + own).bits();
    update_half_row(row, costs_, sweep, scratch);
  }

  Grid grid_;
  std::vector<Offset> offsets_;
  HalfRowCosts costs_;
  SplitPlanes<float> unary_;
  SplitPlanes<float> weights_;
  SplitPlanes<float> labels_;
  SplitPlanes<double> tallies_;
};

}  // namespace

std::unique_ptr<SiteUpdates> grid_updates(const Energy& energy, const Labels& start,
                                          Context& context) {
  return std::make_unique<GridUpdates>(energy, start, context);
}

}  // namespace kerf::inference
