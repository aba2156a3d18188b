// Exchanges x with a long axis, for a grid so narrow that its rows would be mostly padding.
#pragma once

#include <kerf/labels.h>

#include <optional>

#include "nodes/maxflow/window.h"

namespace kerf::maxflow {

class Transposition {
 public:
  // None if the grid is best left as it is. That depends on its shape and its offsets alone.
  static std::optional<Transposition> for_narrow(const Pairwise& pairwise);

  Window of(Window window) const { return exchanged(window); }
  Unary of(const Unary& unary, Context& context) const;
  Pairwise of(const Pairwise& pairwise, Context& context) const;
  Mask undo(const Mask& mask, Context& context) const;

 private:
  explicit Transposition(const Grid& grid) : narrow_(grid), with_z_(grid.depth() > grid.height()) {}

  template <class Axes>
  Axes exchanged(Axes axes) const {
    std::swap(axes.x, with_z_ ? axes.z : axes.y);
    return axes;
  }
  std::vector<Offset> offsets_of(const Pairwise& pairwise) const;
  Grid wide() const;

  // From the narrow grid to the wide one, or back.
  template <class T>
  void copy(const Planes<T>& from, Planes<T>& to, Context& context) const;

  Grid narrow_;
  bool with_z_;
};

}  // namespace kerf::maxflow
