// Heights in one array with walls around them, so that each neighbour is at a fixed offset.
#pragma once

#include "nodes/regions/components.h"

namespace kerf::regions {

struct TerrainOptions {
  bool upside_down = false;  // Then peaks are pits.
  Touch touch = Touch::sides;
  const Mask* mask = nullptr;
};

class Terrain {
 public:
  // The height of the walls and of what is outside the mask.
  static constexpr float wall = std::numeric_limits<float>::infinity();
  // That of a seed, into which all its neighbours drain.
  static constexpr float sink = -wall;

  // Rows start at multiples of this many places, and walls fill them up to one.
  static constexpr Index block = KERF_ALIGNMENT / sizeof(float);

  struct Neighbour {
    std::int32_t offset;
    float nearness;  // 1 over its distance.
  };

  // Throws unless there is one channel, which is finite within the mask.
  Terrain(const Planes<float>& heights, const TerrainOptions& options, Context& context);

  const Grid& grid() const { return grid_; }
  Index size() const { return heights_.size(); }
  float* heights() const { return heights_.data(); }
  // The nearest come first.
  std::span<const Neighbour> neighbours() const { return neighbours_; }
  // The offsets of those that come later in the scan.
  std::span<const Index> later_neighbours() const { return later_; }

  // Where a row of the grid starts.
  Index start(Index row) const {
    return (lead_ + row + (grid_.depth() > 1 ? row / grid_.height() : 0)) * pitch_;
  }
  // The row of the grid and the x of a place.
  std::pair<Index, Index> pixel(Index place) const {
    const Index line = place / pitch_ - lead_;
    return {line - line / (grid_.height() + 1), place % pitch_};
  }

  // Sets the walls of an array of this layout, and calls `fill(row)` for each row.
  template <class T, class Fill>
  void build(T* array, T in_walls, Context& context, const Fill& fill) const {
    std::fill_n(array, lead_ * pitch_, in_walls);
    context.for_rows(grid_, [&](Index row) {
      fill(row);
      std::fill(array + start(row) + grid_.width(),
                array + (row + 1 < grid_.rows() ? start(row + 1) : size()), in_walls);
    });
  }

 private:
  Grid grid_;
  Index pitch_;
  Index lead_;  // Lines of wall before the first row, and after the last.
  std::vector<Neighbour> neighbours_;
  std::vector<Index> later_;
  Buffer<float> heights_;
};

}  // namespace kerf::regions
