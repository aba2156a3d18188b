#include "nodes/refine/flatten/light.h"

#include <algorithm>
#include <cmath>

#include "nodes/features/spacing.h"

namespace kerf::refine {

Light::Light(const Thinning& thinning, const Planes<float>& sample, float edge) {
  constexpr double links_along_longest = 10;
  constexpr Index fewest_samples_in_link = 4;
  const Grid& grid = thinning.grid();
  const std::array<Index, 3> extent = grid.extent();
  const std::array<double, 3> sides = features::relative_spacing(grid);
  Index size = 1;
  for (int a = 0; a < 3; ++a) {
    const Index even =
        std::lround(links_along_longest * extent[a] * sides[a] / features::longest_side(grid));
    const Index links = std::max<Index>(1, std::min(even, extent[a] / fewest_samples_in_link));
    strides_[a] = thinning.stride(a);
    nodes_[a] = links + 1;
    offsets_[a] = std::exchange(size, size * nodes_[a]);
    length_[a] = std::max<double>(1, extent[a] - 1) / links;
  }
  levels_.resize(size);
  integrate(measure(thinning, sample, edge));
}

Light::Links Light::measure(const Thinning& thinning, const Planes<float>& sample,
                            float edge) const {
  // Both ends of a steep step are left out, which takes the feet of an edge with it.
  const Index width = sample.grid().width();
  const Index height = sample.grid().height();
  std::vector<int> steep(sample.grid().size());
  thinning.for_neighbours([&](int /*axis*/, Index row, Index x, Index next_row, Index next_x) {
    const int is_edge = std::abs(sample.at(next_x, next_row) - sample.at(x, row)) > edge ? 1 : 0;
    steep[row * width + x] |= is_edge;
    steep[next_row * width + next_x] |= is_edge;
  });

  // A step belongs to the link that it lies along, of those nearest to it across.
  const auto node_at = [&](int a, Index at, int axis) {
    const double place = a == axis ? (at + 0.5) / length_[a] : at / length_[a] + 0.5;
    return std::min(static_cast<Index>(place), nodes_[a] - 1) * offsets_[a];
  };
  Links links;
  std::array<std::vector<Index>, 3> of_x;
  std::array<std::vector<Index>, 3> of_row;
  for (int axis = 0; axis < 3; ++axis) {
    links[axis].resize(levels_.size());
    for (Index x = 0; x < width; ++x) of_x[axis].push_back(node_at(0, x, axis));
    for (Index row = 0; row < sample.grid().rows(); ++row) {
      of_row[axis].push_back(node_at(1, row % height, axis) + node_at(2, row / height, axis));
    }
  }
  thinning.for_neighbours([&](int axis, Index row, Index x, Index next_row, Index next_x) {
    if ((steep[row * width + x] | steep[next_row * width + next_x]) != 0) return;
    Link& link = links[axis][of_row[axis][row] + of_x[axis][x]];
    link.rise += sample.at(next_x, next_row) - sample.at(x, row);
    link.weight += 1;
  });

  // A link with few steps counts for little, and one with none weakly holds the light level.
  for (int axis = 0; axis < 3; ++axis) {
    for (Index node = 0; node < std::ssize(levels_); ++node) {
      Link& link = links[axis][node];
      if (node / offsets_[axis] % nodes_[axis] + 1 == nodes_[axis]) continue;
      link.rise *= length_[axis] / std::max(link.weight, 1.0F);
      link.weight = 0.01F + link.weight / (link.weight + 4 * length_[axis]);
    }
  }
  return links;
}

// Successive over-relaxation. A link that would leave the lattice has no weight.
void Light::integrate(const Links& links) {
  const Index size = std::ssize(levels_);
  for (int sweep = 0; sweep < 40; ++sweep) {
    for (Index node = 0; node < size; ++node) {
      float sum = 0;
      float weight = 0;
      for (int a = 0; a < 3; ++a) {
        if (const Index next = node + offsets_[a]; next < size) {
          sum += links[a][node].weight * (levels_[next] - links[a][node].rise);
          weight += links[a][node].weight;
        }
        if (const Index last = node - offsets_[a]; last >= 0) {
          sum += links[a][last].weight * (levels_[last] + links[a][last].rise);
          weight += links[a][last].weight;
        }
      }
      levels_[node] += 1.7F * (sum / weight - levels_[node]);
    }
  }
}

double Light::range() const { return std::ranges::max(levels_) - std::ranges::min(levels_); }

void Light::subtract_from_image(Planes<float>& image, Context& context) const {
  subtract(image, strides_, context);
}

void Light::subtract_from_sample(Planes<float>& sample, Context& context) const {
  subtract(sample, {1, 1, 1}, context);
}

void Light::subtract(Planes<float>& plane, std::array<double, 3> strides, Context& context) const {
  const Grid& grid = plane.grid();
  const auto link_at = [&](int a, Index at) {
    const double place = at / (length_[a] * strides[a]);
    const Index link = std::min(static_cast<Index>(place), nodes_[a] - 2);
    return std::pair(link * offsets_[a], static_cast<float>(place - link));
  };
  const auto blend = [](float a, float b, float share) { return a + share * (b - a); };

  // Each line of nodes is drawn out along x once, and a row is a blend of four lines.
  const Index width = grid.width();
  const Buffer<float> lines(nodes_[1] * nodes_[2] * width, context);
  for (Index x = 0; x < width; ++x) {
    const auto [node, share] = link_at(0, x);
    for (Index line = 0; line < nodes_[1] * nodes_[2]; ++line) {
      const float* ends = &levels_[line * nodes_[0] + node];
      lines[line * width + x] = blend(ends[0], ends[1], share);
    }
  }
  context.for_rows(grid, [&](Index row) {
    const std::pair y = link_at(1, row % grid.height());
    const std::pair z = link_at(2, row / grid.height());
    const float* front = &lines[(y.first + z.first) / nodes_[0] * width];
    const float* back = front + nodes_[1] * width;
    float* to = plane.row(row);
    for (Index x = 0; x < width; ++x) {
      to[x] -= blend(blend(front[x], front[x + width], y.second),
                     blend(back[x], back[x + width], y.second), z.second);
    }
  });
}

}  // namespace kerf::refine
