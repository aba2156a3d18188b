// Reads a field that covers the same picture as some labels, but at another resolution.
#pragma once

#include <kerf/grid.h>

#include <algorithm>
#include <cstdlib>

namespace kerf::regions {

// Finds the pixel of `to` that lies under the centre of a pixel of `from`.
class NearestPixel {
 public:
  NearestPixel(const Grid& from, const Grid& to, std::string_view role)
      : rows_(from.rows()), columns_(from.width()), next_(from.width()) {
    // Two sizes of one picture have the same proportions, but for rounding.
    const std::array<Index, 3> a = from.extent();
    const std::array<Index, 3> b = to.extent();
    const bool flat = from.depth() == 1;
    const bool alike = std::abs(a[0] * b[1] - a[1] * b[0]) <= std::max(a[0] + a[1], b[0] + b[1]);
    if (from.rank() != to.rank() || to.size() == 0 || (flat && !alike)) {
      require_same_shape(to, role, from, "labels");
    }
    const auto under = [&](Index i, int axis) { return (2 * i + 1) * b[axis] / (2 * a[axis]); };
    for (Index x = 0; x < from.width(); ++x) columns_[x] = under(x, 0);
    for (Index x = from.width(); x-- > 0;) {
      next_[x] = x + 1 < from.width() && columns_[x + 1] == columns_[x] ? next_[x + 1] : x + 1;
    }
    for (Index i = 0; i < from.rows(); ++i) {
      rows_[i] = under(i / a[1], 2) * b[1] + under(i % a[1], 1);
    }
  }

  Index row(Index from) const { return rows_[from]; }
  Index x(Index from) const { return columns_[from]; }
  // The first column after `from` that lies over another pixel.
  Index next(Index from) const { return next_[from]; }

 private:
  std::vector<Index> rows_;
  std::vector<Index> columns_;
  std::vector<Index> next_;
};

}  // namespace kerf::regions
