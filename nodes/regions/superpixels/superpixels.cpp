#include "nodes/regions/superpixels/superpixels.h"

#include <algorithm>
#include <cmath>

#include "nodes/features/finite.h"
#include "nodes/regions/absorb.h"
#include "nodes/regions/superpixels/lattice.h"
#include "nodes/regions/superpixels/slic_block.h"
#include "nodes/regions/superpixels/vote.h"

namespace kerf::regions {
namespace {

// The colour differences are in L*a*b* units.
constexpr double centers_per_superpixel = 2;
constexpr double least_variance = 6;
constexpr double weight_of_a_step = 3.25;
constexpr float voting_range = 20;

class Slic {
 public:
  Slic(const Planes<float>& features, const SuperpixelOptions& options, double cells,
       Context& context)
      : features_(features),
        mask_(options.mask),
        lattice_(features.grid(), cells, mask_, context),
        centers_{features.channels(), {}},
        labels_(features.grid(), context) {
    centers_.numbers = Buffer<float>(lattice_.size() * centers_.terms(), context);
    std::fill(centers_.numbers.begin(), centers_.numbers.end(), 0);
    const Region all{.end = {lattice_.cells(0), lattice_.cells(1), lattice_.cells(2)}};
    for_centers_in(all, [&](std::int32_t center, std::array<Index, 3> cell) {
      for (int a = 0; a < 3; ++a)
        centers_.row(center)[a] = (cell[a] + 0.5) * lattice_.step(a) - 0.5;
    });
    for (int a = 0; a < 3; ++a) {
      weights_[a] = options.compactness * weight_of_a_step / std::pow(lattice_.step(a), 2);
    }
  }

  // The centres know no colour yet, so each takes its own cell. A mask may hold any one row of it.
  void start(Context& context) { learn(0.5, mask_ != nullptr ? HUGE_VAL : 2, context); }
  void improve(Context& context) { learn(1, 3, context); }

  Labels label_all(Context& context) {
    std::vector<SlicBlock> blocks = blocks_of(1, 1);
    context.parallel_for(std::ssize(blocks), 1, [&](Index b, Index /*end*/) {
      SlicBlock block = blocks[b];
      assign(block, 1);
    });
    return labels_;
  }

 private:
  template <class Visit>
  void for_centers_in(const Region& cells, const Visit& visit) const {
    for (Index z = cells.begin[2]; z < cells.end[2]; ++z) {
      for (Index y = cells.begin[1]; y < cells.end[1]; ++y) {
        for (Index x = cells.begin[0]; x < cells.end[0]; ++x) {
          if (const std::int32_t center = lattice_.number(x, y, z); center >= 0) {
            visit(center, {x, y, z});
          }
        }
      }
    }
  }

  // Labels about so many rows and slices of each cell, and fits each centre to its pixels there.
  void learn(double reach, double rows, Context& context) {
    const auto skip = [&](int a) { return std::max<Index>(1, lattice_.step(a) / rows + 0.25); };
    std::vector<SlicBlock> blocks = blocks_of(skip(1), skip(2));
    const Index terms = centers_.terms();
    std::vector<std::vector<float>> sums(blocks.size());
    context.parallel_for(std::ssize(blocks), 1, [&](Index b, Index /*end*/) {
      assign(blocks[b], reach);
      sums[b].resize(blocks[b].windows.size() * terms);
      for (Index i = 0; const SlicWindow& window : blocks[b].windows) {
        slic_sums(features_, labels_, centers_, window, blocks[b].row_step, &sums[b][terms * i++]);
      }
    });
    const Buffer<double> totals(centers_.numbers.size(), context);
    std::fill(totals.begin(), totals.end(), 0);
    for (std::size_t b = 0; b < blocks.size(); ++b) {
      for (const float* part = sums[b].data(); const SlicWindow& window : blocks[b].windows) {
        for (Index i = 0; i < terms; ++i) totals[window.center * terms + i] += *part++;
      }
    }
    for (Index center = 0; center < lattice_.size(); ++center) {
      fit(centers_.row(center), &totals[center * terms]);
    }
  }

  std::vector<SlicBlock> blocks_of(Index row_step, Index slice_step) const {
    const auto [width, height, depth] = labels_.grid().extent();
    const Index rows = SlicBlock::height * row_step;
    std::vector<SlicBlock> blocks;
    for (Index z = slice_step / 2; z < depth; z += slice_step) {
      for (Index y = 0; y < height; y += rows) {
        for (Index x = 0; x < width; x += SlicBlock::width) {
          const std::array end{std::min(x + SlicBlock::width, width), std::min(y + rows, height),
                               z + 1};
          blocks.push_back({{{x, y, z}, end}, row_step, {}});
        }
      }
    }
    return blocks;
  }

  // A centre competes within `reach` steps of itself. It is looked for up to a step from the middle
  // of its cell, and pixels that no centre reaches become parts of their own.
  void assign(SlicBlock& block, double reach) {
    Region cells;
    for (int a = 0; a < 3; ++a) {
      cells.begin[a] = std::max<Index>(0, block.area.begin[a] / lattice_.step(a) - reach - 0.5);
      cells.end[a] =
          std::min<Index>(lattice_.cells(a), block.area.end[a] / lattice_.step(a) + reach + 1.5);
    }
    for_centers_in(cells, [&](std::int32_t center, std::array<Index, 3> /*cell*/) {
      Region area;
      for (int a = 0; a < 3; ++a) {
        const double after = centers_.row(center)[a] + 1;
        area.begin[a] = std::max<Index>(block.area.begin[a], after - reach * lattice_.step(a));
        area.end[a] = std::min<Index>(block.area.end[a], after + reach * lattice_.step(a));
        if (area.begin[a] >= area.end[a]) return;
      }
      area.begin[1] = (area.begin[1] + block.row_step - 1) / block.row_step * block.row_step;
      if (area.begin[1] < area.end[1]) block.windows.push_back({center, area});
    });
    slic_assign(features_, mask_, centers_, weights_, block, labels_);
  }

  // A centre without pixels stays as it is.
  void fit(float* center, const double* sums) const {
    if (sums[SlicCenters::cost] == 0) return;
    const double share = 1 / sums[SlicCenters::cost];
    for (int a = 0; a < 3; ++a) center[a] += sums[a] * share;
    center[SlicCenters::cost] = 0;
    for (Index c = 0; c < centers_.channels; ++c) {
      const double shift = sums[SlicCenters::mean(c)] * share;
      const double seen = sums[SlicCenters::gain(c)] * share - shift * shift;
      const auto variance = static_cast<float>(std::max(seen, 0.0) + least_variance);
      center[SlicCenters::mean(c)] += shift;
      center[SlicCenters::gain(c)] = 1 / std::sqrt(variance);
      center[SlicCenters::cost] += std::log(variance);
    }
  }

  const Planes<float>& features_;
  const Mask* mask_;
  Lattice lattice_;
  SlicCenters centers_;
  std::array<float, 3> weights_{};
  Labels labels_;
};

Labels local_clusters(const Planes<float>& features, const SuperpixelOptions& options,
                      double mean_area, Context& context) {
  Slic slic(features, options, centers_per_superpixel * features.grid().size() / mean_area,
            context);
  slic.start(context);
  for (int i = 0; i < options.iterations; ++i) slic.improve(context);
  const Labels labels = slic.label_all(context);
  // Clusters of a few pixels would be voted out of existence.
  return mean_area < 32 ? labels : vote(labels, features, voting_range, context);
}

}  // namespace

Regions superpixels(const Planes<float>& features, const SuperpixelOptions& options,
                    Context& context) {
  const Mask* mask = options.mask;
  if (mask != nullptr) require_same_shape(mask->grid(), "mask", features.grid(), "features");
  features::require_finite(features, mask, context);
  const Index area = sum_strips(features.grid(), context, [&](Strip strip) -> Index {
    return mask ? std::count(strip.of(*mask), strip.of(*mask) + strip.size, true) : strip.size;
  });
  if (area == 0) return {no_labels(features.grid(), context), 0};
  const double mean_area = std::max(1.0, static_cast<double>(area) / options.count);
  const Parts parts = connected_parts(local_clusters(features, options, mean_area, context), {},
                                      Touch::sides, context);
  const AbsorbOptions merging{static_cast<Index>(mean_area / 10), &features, options.count};
  return absorb_small(parts, merging, context).paint(context);
}

}  // namespace kerf::regions
