#include "nodes/features/texture.h"

#include "nodes/features/blur.h"
#include "nodes/features/resample.h"
#include "nodes/features/steering.h"

namespace kerf::features {
namespace {

constexpr float contrast_floor = 2;

std::vector<Stage> stages_under(const Planes<float>& gray, const Mask* mask, Context& context) {
  const Planes<float> plane = plane_of(gray, 0, context);
  return bank_stages(mask != nullptr ? continued(plane, *mask, bank_reach, context) : plane,
                     context);
}

// Calls `visit(row)` for each row of `fine` whose middle lies in that row of `coarse`.
template <class Visit>
void for_rows_within(Index row, const Grid& coarse, const Grid& fine, const Visit& visit) {
  const auto start = [](Index at, Index few, Index many) {
    return (2 * at * many + few) / (2 * few);
  };
  const auto top = [&](Index y) { return start(y, coarse.height(), fine.height()); };
  const auto front = [&](Index z) { return start(z, coarse.depth(), fine.depth()); };
  const Index y = row % coarse.height();
  const Index z = row / coarse.height();
  for (Index slice = front(z); slice < front(z + 1); ++slice) {
    for (Index line = top(y); line < top(y + 1); ++line) visit(slice * fine.height() + line);
  }
}

// What add_strengths sums, for each cell.
Planes<float> cell_sums(const Planes<float>& gray, const Grid& cells, const Mask* mask,
                        Context& context) {
  const Grid& grid = gray.grid();
  const std::vector<Stage> stages = stages_under(gray, mask, context);
  const Gather columns = footprints(grid.width(), cells.width());
  const Grid line = Grid::table(grid.width());
  const Strips strips(line);
  Planes<float> out(cells, texture_filters + 1, context);
  const Index grain = 1 + 32768 * cells.rows() / grid.size();
  context.parallel_for(cells.rows(), grain, [&](Index begin, Index end) {
    Steering steering(stages, context);
    Planes<float> responses(Grid::table(std::min(grid.width(), Strip::max_size)), texture_filters,
                            context);
    Planes<float> sums(line, out.channels(), context);
    for (Index cell_row = begin; cell_row < end; ++cell_row) {
      std::fill_n(sums.row(0), sums.channels() * sums.plane_pitch(), 0.0F);
      for (Index i = 0; i < strips.size(); ++i) {
        for_rows_within(cell_row, cells, grid, [&](Index row) {
          const Strip strip{row, strips[i].x, strips[i].size};
          steering.respond(strip, responses.row(0), responses.plane_pitch());
          add_strengths(responses, contrast_floor, mask != nullptr ? strip.of(*mask) : nullptr,
                        strips[i], sums);
        });
      }
      for (int c = 0; c < out.channels(); ++c) {
        gather_sum(sums.row(0, c), columns, 0, cells.width(), out.row(cell_row, c));
      }
    }
  });
  return out;
}

}  // namespace

Features texture_responses(const Planes<float>& gray, const Mask* mask, Context& context) {
  const std::vector<Stage> stages = stages_under(gray, mask, context);
  Features out(gray.grid(), texture_filters, context);
  for_columns_of_strips(gray.grid(), context, [&] {
    return [&, steering = Steering(stages, context)](Strip strip) mutable {
      steering.respond(strip, strip.of(out), out.plane_pitch());
    };
  });
  return out;
}

Features texture_cells(const Planes<float>& gray, double window, const Mask* mask,
                       Context& context) {
  const Grid& grid = gray.grid();
  if (grid.size() == 0) return texture_responses(gray, mask, context);
  const Coarse coarse = coarse_blur(grid, in_pixels(window, grid), 0.6);
  const Planes<float> sums = cell_sums(gray, coarse.grid, mask, context);
  const Planes<float> coverage(coarse.grid, context);
  filter_plane(plane_of(sums, texture_filters, context), coarse.taps, coverage, context);
  Features means(regridded(grid, coarse.grid.shape()), texture_filters, context);
  for (int c = 0; c < texture_filters; ++c) {
    filter_plane(plane_of(sums, c, context), coarse.taps, plane_of(means, c, context), context);
  }
  for_strips(coarse.grid, context, [&](Strip strip) {
    for (int c = 0; c < texture_filters; ++c) {
      divide(strip.of(means, c), strip.of(coverage), strip.size, strip.of(means, c));
    }
  });
  return means;
}

Features texture_energy(const Planes<float>& gray, double window, const Mask* mask,
                        Context& context) {
  return resample(texture_cells(gray, window, mask, context), gray.grid(), context);
}

}  // namespace kerf::features
