#include "nodes/select/backdrop/backdrop.h"

#include <algorithm>
#include <numeric>

#include "nodes/features/blur.h"
#include "nodes/features/resample.h"
#include "nodes/regions/components.h"
#include "nodes/select/backdrop/surface.h"

namespace kerf::select {
namespace {

constexpr Index most_cells = 2500;

Planes<float> as_table(const Planes<float>& planes, Context& context) {
  const Grid& grid = planes.grid();
  Planes<float> table(Grid::table(grid.size()), planes.channels(), context);
  for (int c = 0; c < planes.channels(); ++c) {
    for (Index y = 0; y < grid.height(); ++y) {
      std::copy_n(planes.row(y, c), grid.width(), table.row(0, c) + y * grid.width());
    }
  }
  return table;
}

// In cells from the border.
Index depth_of(const Grid& cells, Index x, Index y) {
  return std::min({x, y, cells.width() - 1 - x, cells.height() - 1 - y});
}

// The largest second difference of any channel.
float bend_at(const Features& cells, Index x, Index y) {
  float bend = 0;
  for (int c = 0; c < cells.channels(); ++c) {
    const float twice = 2 * cells.at(x, y, c);
    if (x > 0 && x + 1 < cells.grid().width()) {
      bend = std::max(bend, std::abs(cells.at(x - 1, y, c) + cells.at(x + 1, y, c) - twice));
    }
    if (y > 0 && y + 1 < cells.grid().height()) {
      bend = std::max(bend, std::abs(cells.at(x, y - 1, c) + cells.at(x, y + 1, c) - twice));
    }
  }
  return bend;
}

// The cells without an edge: neither a sharp one, nor a faint or blurred one, which bends the
// colours more than light and the backdrop's own grain do.
Mask calm_cells(const Features& cells, const SharpEdges& edges, Context& context) {
  const Grid& grid = cells.grid();
  std::vector<float> bends(grid.size());
  for (Index i = 0; i < grid.size(); ++i) {
    bends[i] = bend_at(cells, i % grid.width(), i / grid.width());
  }
  std::vector<float> ranked = bends;
  const auto grain = ranked.begin() + grid.size() / 2;
  std::nth_element(ranked.begin(), grain, ranked.end());
  const double limit = std::min(8 + edges.noise, 1.5 + 2.2 * *grain);
  const Features edginess = features::resample(edges.sharpness, grid, context);
  Mask calm(grid, context);
  for (Index y = 0; y < grid.height(); ++y) {
    for (Index x = 0; x < grid.width(); ++x) {
      calm.at(x, y) = edginess.at(x, y) < 0.06F && bends[y * grid.width() + x] < limit;
    }
  }
  return calm;
}

// The calm cells in connected parts, and which of those are taken for the backdrop.
class OpenCells {
 public:
  // At first it is the part with most of the border, and any with two corners. With a horizon, one
  // corner will do.
  OpenCells(const Mask& calm, bool with_horizon, Context& context) {
    const Grid& grid = calm.grid();
    const auto [labels, count] =
        regions::connected_parts(calm, {}, regions::Touch::sides, context).paint(context);
    const auto middle = static_cast<float>(std::min(grid.width(), grid.height())) / 2;
    on_border_.resize(count + 1);
    for (Index y = 0; y < grid.height(); ++y) {
      for (Index x = 0; x < grid.width(); ++x) {
        parts_.push_back(labels.at(x, y));
        depths_.push_back(static_cast<float>(depth_of(grid, x, y)) / middle);
        if (depths_.back() == 0 && calm.at(x, y)) ++on_border_[parts_.back()];
      }
    }
    std::vector<int> corners(count + 1);
    for (const Index y : {Index{0}, grid.height() - 1}) {
      for (const Index x : {Index{0}, grid.width() - 1}) ++corners[labels.at(x, y)];
    }
    const auto largest = std::ranges::max_element(on_border_) - on_border_.begin();
    for (Index part = 0; part <= count; ++part) {
      open_.push_back(largest == 0 ||
                      (part > 0 && (part == largest || corners[part] > (with_horizon ? 0 : 1))));
    }
  }

  // Opens the other parts on the border of which some share has these weights above 0.
  void admit(const std::vector<float>& weights) {
    std::vector<int> fitting(open_.size());
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (depths_[i] == 0 && weights[i] > 0) ++fitting[parts_[i]];
    }
    for (std::size_t part = 1; part < open_.size(); ++part) {
      if (fitting[part] > 0.3 * on_border_[part]) open_[part] = true;
    }
  }

  // The same for any part, by a quarter of all its cells: the backdrop may show through a hole.
  void admit_holes(const std::vector<float>& weights) {
    std::vector<int> surplus(open_.size());
    for (std::size_t i = 0; i < weights.size(); ++i) surplus[parts_[i]] += weights[i] > 0 ? 3 : -1;
    for (std::size_t part = 1; part < open_.size(); ++part) {
      if (surplus[part] > 0) open_[part] = true;
    }
  }

  // The weights of the open cells up to a depth, which is 0 on the border and 1 in the middle.
  std::vector<float> within(float deepest, std::vector<float> weights) const {
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (!open_[parts_[i]] || depths_[i] > deepest) weights[i] = 0;
    }
    return weights;
  }

 private:
  std::vector<std::int32_t> parts_;  // Of each cell; 0 if it is not calm.
  std::vector<float> depths_;
  std::vector<int> on_border_;  // How many cells of each part.
  std::vector<bool> open_;
};

// They reach 0 at a residual of `dark` or `bright`.
std::vector<float> tukey_weights(const Planes<float>& residuals, float dark, float bright) {
  const std::size_t size = residuals.grid().size();
  std::vector<float> sums(size);
  std::vector<float> weights(size);
  for (int c = 0; c < residuals.channels(); ++c) {
    const float* residual = residuals.row(0, c);
    for (std::size_t i = 0; i < size; ++i) {
      sums[i] += residual[i];
      weights[i] += residual[i] * residual[i];
    }
  }
  const float mean = 1.0F / static_cast<float>(residuals.channels());
  for (std::size_t i = 0; i < size; ++i) {
    const float luma = sums[i] * mean;
    const float shade = std::min(luma, 0.0F);
    const float rest = weights[i] * mean - shade * shade;
    const float root = 1 - shade * shade / (dark * dark) - rest / (bright * bright);
    weights[i] = root > 0 ? root * root : 0;
  }
  return weights;
}

// What the surface misses of the cells that it nearly fits, fading to 0 away from them.
Features local_misfit(const Planes<float>& residuals, const std::vector<float>& weights,
                      const Grid& grid, Context& context) {
  const int channels = residuals.channels();
  Planes<float> sums(grid, channels + 1, context);
  for (Index y = 0, i = 0; y < grid.height(); ++y) {
    for (Index x = 0; x < grid.width(); ++x, ++i) {
      for (int c = 0; c < channels; ++c) sums.at(x, y, c) = weights[i] * residuals.at(i, 0, c);
      sums.at(x, y, channels) = weights[i];
    }
  }
  const Features near = features::gaussian_blur(sums, 1.5, context);
  Features misfit(grid, channels, context);
  for (int c = 0; c < channels; ++c) {
    for (Index y = 0; y < grid.height(); ++y) {
      for (Index x = 0; x < grid.width(); ++x) {
        misfit.at(x, y, c) = near.at(x, y, c) / (near.at(x, y, channels) + 0.05F);
      }
    }
  }
  return misfit;
}

}  // namespace

Backdrop learn_backdrop(const Features& colors, const SharpEdges& edges, Context& context) {
  const Grid grid = features::scaled_grid(colors.grid(), 1.0 / 6, most_cells);
  const std::optional<Horizon> horizon = find_horizon(colors);
  const Features cells = features::resample(colors, grid, context);
  OpenCells open(calm_cells(cells, edges, context), horizon.has_value(), context);
  Surface surface(colors.grid(), grid.width(), grid.height(), as_table(cells, context), horizon,
                  context);
  const float noise = 0.3F * static_cast<float>(edges.noise);
  const auto weigh = [&](float deepest, float dark, float bright) {
    return open.within(deepest, tukey_weights(surface.residuals(), dark + noise, bright + noise));
  };

  constexpr float rim = 0.12F;
  surface.fit(open.within(rim, std::vector<float>(grid.size(), 1)).data(), 1);
  for (const float limit : {60, 30, 15}) surface.fit(weigh(rim, limit, 2 * limit).data(), 2);
  for (const float limit : {12, 6}) {
    open.admit(tukey_weights(surface.residuals(), 15, 15));
    surface.fit(weigh(rim, limit, 2 * limit).data(), 4);
  }
  for (const float deepest : {0.2F, 0.3F, 0.4F, 0.5F, 0.65F, 0.8F, 1.0F, 1.0F}) {
    surface.fit(weigh(deepest, 2.5F, 8).data(), Surface::max_degree);
  }
  open.admit_holes(tukey_weights(surface.residuals(), 3, 5));
  for (int round = 0; round < 3; ++round) {
    surface.fit(weigh(1, 2.5F, 8).data(), Surface::max_degree);
  }

  Backdrop backdrop{
      features::resample(local_misfit(surface.residuals(), weigh(1, 3, 8), grid, context),
                         colors.grid(), context),
      0};
  surface.add_to(backdrop.colors, context);

  const std::vector<float> weights = weigh(0, 30, 12);
  const Index inner = std::max<Index>(0, grid.width() - 2) * std::max<Index>(0, grid.height() - 2);
  backdrop.plainness = std::accumulate(weights.begin(), weights.end(), 0.0) /
                       static_cast<double>(grid.size() - inner) /
                       (1 + std::pow(edges.noise / 8, 4));
  return backdrop;
}

}  // namespace kerf::select
