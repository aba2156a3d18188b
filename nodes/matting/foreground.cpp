#include "nodes/matting/foreground.h"

#include "nodes/features/resample.h"

namespace kerf::matting {
namespace {

// With a = alpha and b = 1 - alpha, a level's moments are the means over each cell of  aa, ab, bb,
// and then of  aI, bI  for each channel. Its estimate is  F, B  for each channel.
constexpr int alpha_moments = 3;
// Its cells are those of `Cells`. Finer levels exist only in tiles.
constexpr int shared_level = 3;

// Lambda for a mean over a cell of 2^level pixels a side.
float stiffness(int level) { return 0.075F / static_cast<float>(Index{1} << level); }

void fit_row(const Planes<float>& moments, Index y, int channel, float lambda,
             float* __restrict object, float* __restrict background) {
  const float* aa = moments.row(y, 0);
  const float* ab = moments.row(y, 1);
  const float* bb = moments.row(y, 2);
  const float* a_color = moments.row(y, alpha_moments + channel);
  const float* b_color = moments.row(y, alpha_moments + channel + 1);
  for (Index x = 0, width = moments.grid().width(); x < width; ++x) {
    const float u = a_color[x] - aa[x] * object[x] - ab[x] * background[x];
    const float v = b_color[x] - ab[x] * object[x] - bb[x] * background[x];
    const float inverse = 1 / ((aa[x] + lambda) * (bb[x] + lambda) - ab[x] * ab[x]);
    object[x] += ((bb[x] + lambda) * u - ab[x] * v) * inverse;
    background[x] += ((aa[x] + lambda) * v - ab[x] * u) * inverse;
  }
}

// `estimate` comes in as that of the level above.
void fit(const Planes<float>& moments, int level, Planes<float>& estimate) {
  for (int c = 0; c < estimate.channels(); c += 2) {
    for (Index y = 0; y < moments.grid().height(); ++y) {
      fit_row(moments, y, c, stiffness(level), estimate.row(y, c), estimate.row(y, c + 1));
    }
  }
}

Planes<float> fit_from_the_top(const Planes<float>& moments, int level, Context& context) {
  const Grid& grid = moments.grid();
  Planes<float> estimate(grid, moments.channels() - alpha_moments, context);
  if (grid.size() > 1) {
    const Planes<float> above = features::resample(moments, half_of(grid), context);
    features::resample_into(fit_from_the_top(above, level + 1, context), estimate, context);
  } else {
    const auto mean = [&](int i) { return moments.at(0, 0, i); };
    const float weight = mean(0) + 2 * mean(1) + mean(2) + 1e-20F;
    for (int c = 0; c < estimate.channels(); ++c) {
      const int first = alpha_moments + c / 2 * 2;
      estimate.at(0, 0, c) = (mean(first) + mean(first + 1)) / weight;
    }
  }
  fit(moments, level, estimate);
  return estimate;
}

// The fine levels of one tile, with a margin of a cell: all that its pixels depend on.
class FineLevels {
 public:
  static constexpr Index tile = 64;
  static constexpr Index side = tile + 2 * cell_side;

  FineLevels(const Colors& colors, const Planes<float>& alpha, Context& context)
      : colors_(colors), alpha_(alpha), count_(colors.image().colors()) {
    for (int level = 0; level <= shared_level; ++level) {
      const Grid grid = Grid::picture(side >> level, side >> level);
      moments_.emplace_back(grid, level == 0 ? 2 + count_ : alpha_moments + 2 * count_, context);
      estimates_.emplace_back(grid, level == 0 ? 1 : 2 * count_, context);
    }
  }

  void sum_up(Rect rect) {
    left_ = rect.left - cell_side;
    top_ = rect.top - cell_side;
    read_pixels(rect.grown(cell_side, alpha_.grid()));
    for (int m = 0; m < moments_[1].channels(); ++m) {
      const int color = m - alpha_moments;
      const int first = color < 0 ? m / 2 : color % 2;
      const int second = color < 0 ? (m + 1) / 2 : 2 + color / 2;
      for (Index y = 0; y < side / 2; ++y) {
        mean_products(pixels().row(2 * y, first), pixels().row(2 * y, second), pixels().pitch(),
                      moments_[1].row(y, m));
      }
      halve<1>(m);
      halve<2>(m);
    }
  }

  void share(Rect rect, Planes<float>& shared) const {
    const Index count = (rect.width() + cell_side - 1) / cell_side;
    for (int m = 0; m < shared.channels(); ++m) {
      for (Index y = 0; y * cell_side < rect.height(); ++y) {
        std::copy_n(moments_[shared_level].row(y + 1, m) + 1, count,
                    shared.row(rect.top / cell_side + y, m) + rect.left / cell_side);
      }
    }
  }

  void fit_below(const Planes<float>& shared) {
    const Grid& grid = shared.grid();
    for (int c = 0; c < shared.channels(); ++c) {
      for (Index y = 0; y < side / cell_side; ++y) {
        const float* from =
            shared.row(std::clamp<Index>(top_ / cell_side + y, 0, grid.height() - 1), c);
        for (Index x = 0; x < side / cell_side; ++x) {
          estimates_[shared_level].at(x, y, c) =
              from[std::clamp<Index>(left_ / cell_side + x, 0, grid.width() - 1)];
        }
      }
    }
    refine<2>();
    refine<1>();
  }

  void unmix(Index x, Index y, float* color) const {
    x -= left_;
    y -= top_;
    const float a = moments_[0].at(x, y, 0);
    const float b = moments_[0].at(x, y, 1);
    if (a + b == 0) return std::fill(color, color + count_, 0.0F);
    const Planes<float>& above = estimates_[1];
    const Index across = x % 2 * 2 - 1;
    const Index down = (y % 2 * 2 - 1) * above.pitch();
    const auto interpolate = [&](int c) {
      const float* near = above.row(y / 2, c) + x / 2;
      return (9 * near[0] + 3 * (near[across] + near[down]) + near[across + down]) / 16;
    };
    const float gain = a / (a * a + b * b);
    for (int c = 0; c < count_; ++c) {
      const float seen = moments_[0].at(x, y, 2 + c);
      const float object = interpolate(2 * c);
      color[c] = std::clamp(object + gain * (seen - a * object - b * interpolate(2 * c + 1)),
                            std::min(seen, 0.0F), std::max(seen, 255.0F));
    }
  }

 private:
  // Level 0 holds a, b and the colours. What is hidden or beyond the image has a = b = 0.
  Planes<float>& pixels() { return moments_[0]; }

  void read_pixels(Rect area) {
    if (area.width() < side || area.height() < side) {
      std::fill_n(pixels().row(0), pixels().channels() * pixels().plane_pitch(), 0.0F);
    }
    for (Index y = area.top; y < area.bottom; ++y) {
      const Strip part{y, area.left, area.width()};
      const auto plane = [&](int c) { return pixels().row(y - top_, c) + (area.left - left_); };
      const float* alpha = part.of(alpha_);
      float* a = plane(0);
      float* b = plane(1);
      colors_.read_all(part, plane(2), pixels().plane_pitch());
      colors_.read_opacity(part, b);
      for (Index i = 0; i < part.size; ++i) {
        const float visible = b[i] > 0 ? 1 : 0;
        a[i] = visible * alpha[i];
        b[i] = visible - a[i];
      }
    }
  }

  static void mean_products(const float* u, const float* v, Index pitch, float* __restrict to) {
    std::array<float, side> sums;
    for (Index x = 0; x < side; ++x) sums[x] = u[x] * v[x] + u[x + pitch] * v[x + pitch];
    for (Index x = 0; x < side / 2; ++x) to[x] = (sums[2 * x] + sums[2 * x + 1]) / 4;
  }

  template <int Level>
  void halve(int m) {
    constexpr Index half = side >> (Level + 1);
    for (Index y = 0; y < half; ++y) {
      const float* upper = moments_[Level].row(2 * y, m);
      const float* lower = moments_[Level].row(2 * y + 1, m);
      float* __restrict to = moments_[Level + 1].row(y, m);
      for (Index x = 0; x < half; ++x) {
        to[x] = (upper[2 * x] + lower[2 * x] + (upper[2 * x + 1] + lower[2 * x + 1])) / 4;
      }
    }
  }

  template <int Level>
  void refine() {
    constexpr Index half = side >> (Level + 1);
    const Planes<float>& above = estimates_[Level + 1];
    for (int c = 0; c < above.channels(); ++c) {
      for (Index y = 0; y < 2 * half; ++y) {
        const float* near = above.row(y / 2, c);
        const float* far = above.row(std::clamp<Index>(y / 2 + y % 2 * 2 - 1, 0, half - 1), c);
        std::array<float, half + 2> line;
        for (Index x = 0; x < half; ++x) line[x + 1] = (3 * near[x] + far[x]) / 16;
        line.front() = line[1];
        line.back() = line[half];
        float* to = estimates_[Level].row(y, c);
        for (Index x = 0; x < half; ++x) {
          to[2 * x] = 3 * line[x + 1] + line[x];
          to[2 * x + 1] = 3 * line[x + 1] + line[x + 2];
        }
      }
    }
    fit(moments_[Level], Level, estimates_[Level]);
  }

  const Colors& colors_;
  const Planes<float>& alpha_;
  int count_;
  Index left_ = 0;
  Index top_ = 0;
  std::vector<Planes<float>> moments_;
  std::vector<Planes<float>> estimates_;
};

}  // namespace

void estimate_foreground(const Colors& colors, const Planes<float>& alpha, const Cells& partial,
                         const TakeColor& take, Context& context) {
  const Grid& grid = colors.grid();
  require_picture(grid);
  const auto for_tiles = [&](Index margin, const auto& body) {
    std::vector<Rect> tiles = tiles_of(grid, FineLevels::tile);
    std::erase_if(tiles, [&](Rect tile) { return !partial.any_in(tile.grown(margin, grid)); });
    context.parallel_for(std::ssize(tiles), 16, [&](Index begin, Index end) {
      FineLevels levels(colors, alpha, context);
      for (Index i = begin; i < end; ++i) {
        levels.sum_up(tiles[i]);
        body(tiles[i], levels);
      }
    });
  };
  const int count = colors.image().colors();
  Planes<float> moments(Grid::picture(partial.columns(), partial.rows()), alpha_moments + 2 * count,
                        context);
  std::fill_n(moments.row(0), moments.channels() * moments.plane_pitch(), 0.0F);
  for_tiles(cell_side, [&](Rect tile, FineLevels& levels) { levels.share(tile, moments); });
  const Planes<float> shared = fit_from_the_top(moments, shared_level, context);
  for_tiles(0, [&](Rect tile, FineLevels& levels) {
    levels.fit_below(shared);
    std::vector<float> color(count);
    partial.for_each(tile, [&](Cell cell, std::uint64_t bits) {
      for_pixels(cell, bits, [&](Index x, Index y) {
        levels.unmix(x, y, color.data());
        take(x, y, color.data());
      });
    });
  });
}

}  // namespace kerf::matting
