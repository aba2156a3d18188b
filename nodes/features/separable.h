// Filters that work on one axis at a time. Beyond its border a plane is mirrored about the
// outermost pixel,  c b | a b c | b a,  or if the taps ask for it about the border itself,
// b a | a b c | c b.
#pragma once

#include <kerf/strips.h>

#include "nodes/features/lines.h"
#include "nodes/features/spacing.h"

namespace kerf::features {

// One channel, which shares its memory.
Planes<float> plane_of(const Planes<float>& planes, int channel, Context& context);

// With g(x) proportional to exp(-x^2 / 2 sigma^2) and summing to 1 over |x| <= ceil(3 sigma), the
// orders 0, 1 and 2 are  g,  g x / sigma  and  g (x^2 - v) / sigma^2,  where v = sum g x^2.
Taps gaussian_taps(double sigma, int order = 0);

// Filters a plane along z.
void filter_slices(const Planes<float>& from, const Taps& taps, Planes<float>& to,
                   Context& context);

// Filters a plane along x, y and z. `to` is not `from`.
void filter_plane(const Planes<float>& from, const std::array<Taps, 3>& taps, Planes<float> to,
                  Context& context);

// Lines that hold a strip and its margins between a filter's pass along y and its pass along x.
class StripLines {
 public:
  StripLines(int count, const Taps& along_x, Context& context);

  // The pass along y reads `size` floats of the rows from middle[-reach] to middle[reach].
  struct Rows {
    const float* const* middle;
    Index size;
  };
  Rows rows_around(const Planes<float>& plane, Strip strip, const Taps& along_y);
  // Where it writes them.
  float* target(int i) { return line(i) + begin_ - strip_.x; }
  // Fills what lies beyond the plane's border. The pass along x may then read the line, and `reach`
  // more on both sides.
  void reflect(int i);
  float* line(int i) { return &memory_[i * pitch_ + margin_]; }

 private:
  const Taps& along_x_;
  Index margin_;  // The reach, in whole vectors.
  Index pitch_;
  Buffer<float> memory_;
  std::vector<const float*> rows_;
  Strip strip_{};
  Index begin_ = 0;
  Index width_ = 0;
};

// Calls `make()` once for each chunk of strips, and what it returns for each strip in it. A chunk
// runs down the grid, so that the rows that a filter reads are still in the cache.
template <class Make>
void for_columns_of_strips(const Grid& grid, Context& context, const Make& make) {
  const Index columns = (grid.width() + Strip::max_size - 1) / Strip::max_size;
  const Index grain = 1 + 32768 / (std::min(grid.width(), Strip::max_size) + 16);
  context.parallel_for(columns * grid.rows(), grain, [&](Index begin, Index end) {
    auto body = make();
    for (Index i = begin; i < end; ++i) {
      const Index x = i / grid.rows() * Strip::max_size;
      body(Strip{i % grid.rows(), x, std::min(Strip::max_size, grid.width() - x)});
    }
  });
}

}  // namespace kerf::features
