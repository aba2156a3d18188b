#include "nodes/maxflow/transposition.h"

#include "nodes/maxflow/stencil.h"

namespace kerf::maxflow {

std::optional<Transposition> Transposition::for_narrow(const Pairwise& pairwise) {
  const Grid& grid = pairwise.grid();
  if (grid.width() > 8 || std::max(grid.height(), grid.depth()) < 64) return {};
  const Transposition made(grid);
  if (stencil_for(made.offsets_of(pairwise)) > stencil_for(pairwise.offsets())) return {};
  return made;
}

std::vector<Offset> Transposition::offsets_of(const Pairwise& pairwise) const {
  std::vector<Offset> offsets = pairwise.offsets();
  for (Offset& offset : offsets) offset = exchanged(offset);
  return offsets;
}

Grid Transposition::wide() const {
  const Window whole = of(Window::of(narrow_));
  return Grid::volume(whole.x.end, whole.y.end, whole.z.end);
}

template <class T>
void Transposition::copy(const Planes<T>& from, Planes<T>& to, Context& context) const {
  struct Steps {
    Index x;
    Index y;
    Index z;
  };
  // Both in the axes of the wide grid.
  const auto steps_in = [&](const Planes<T>& planes) {
    const Steps own{1, planes.pitch(), planes.pitch() * planes.grid().height()};
    return planes.grid().same_shape(narrow_) ? exchanged(own) : own;
  };
  const Steps in = steps_in(from);
  const Steps out = steps_in(to);
  const Window whole = of(Window::of(narrow_));
  constexpr Index run = 256;  // So many narrow rows stay in the cache.
  context.parallel_for((whole.x.end + run - 1) / run, 1, [&](Index first, Index last) {
    for (Index begin = first * run; begin < last * run; begin += run) {
      const Index end = std::min(begin + run, whole.x.end);
      for (int channel = 0; channel < from.channels(); ++channel) {
        for (Index row = 0; row < whole.rows(); ++row) {
          const T* source = from.row(0, channel) + whole.y_of(row) * in.y + whole.z_of(row) * in.z;
          T* target = to.row(0, channel) + whole.y_of(row) * out.y + whole.z_of(row) * out.z;
          for (Index x = begin; x < end; ++x) target[x * out.x] = source[x * in.x];
        }
      }
    }
  });
}

Unary Transposition::of(const Unary& unary, Context& context) const {
  Unary made(wide(), unary.labels(), context);
  copy<float>(unary, made, context);
  return made;
}

Pairwise Transposition::of(const Pairwise& pairwise, Context& context) const {
  Pairwise made(wide(), offsets_of(pairwise), context);
  copy<float>(pairwise, made, context);
  return made;
}

Mask Transposition::undo(const Mask& mask, Context& context) const {
  Mask made(narrow_, context);
  copy<bool>(mask, made, context);
  return made;
}

}  // namespace kerf::maxflow
