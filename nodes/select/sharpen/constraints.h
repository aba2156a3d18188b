// What a cut-out must keep to, at one resolution.
#pragma once

#include <kerf/geometry.h>
#include <kerf/labels.h>
#include <kerf/strips.h>

#include <optional>

namespace kerf::select {

struct Pixel {
  Index x;
  Index y;

  Pixel operator+(Pixel step) const { return {x + step.x, y + step.y}; }
  Pixel operator-(Pixel step) const { return {x - step.x, y - step.y}; }
  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of an ordering for a pointer.
  auto operator<=>(const Pixel&) const = default;
};

// 1 is the background and 2 the object. A box alone takes no memory.
class Constraints {
 public:
  explicit Constraints(const Seeds& seeds) : grid_(seeds.grid()), seeds_(seeds) {}
  Constraints(Grid grid, Region box) : grid_(std::move(grid)), box_(box) {}

  const Grid& grid() const { return grid_; }
  std::int32_t at(Pixel p) const;
  // Clears the flags of the marked pixels.
  void clear_marked(Strip part, std::uint8_t* flags) const;

  // On a coarser grid, placed or plain. A cell has the mark at its centre, so no area grows.
  Constraints shrunk(const Grid& to, Context& context) const;
  // A copy of the mask on this grid, in which they hold.
  Mask imposed_on(const Mask& mask, Context& context) const;

 private:
  Grid grid_;
  std::optional<Seeds> seeds_;
  Region box_;
};

}  // namespace kerf::select
