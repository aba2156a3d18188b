#include "nodes/select/sharpen/constraints.h"

#include "nodes/features/resample.h"
#include "nodes/select/marks.h"

namespace kerf::select {

std::int32_t Constraints::at(Pixel p) const {
  if (seeds_) return seeds_->at(p.x, p.y);
  const bool inside =
      p.x >= box_.begin[0] && p.x < box_.end[0] && p.y >= box_.begin[1] && p.y < box_.end[1];
  return inside ? unmarked : background;
}

void Constraints::clear_marked(Strip part, std::uint8_t* __restrict flags) const {
  if (seeds_) {
    const std::int32_t* seed = part.of(*seeds_);
    for (Index x = 0; x < part.size; ++x) flags[x] &= static_cast<int>(seed[x] == unmarked);
    return;
  }
  const auto place = [&](Index x) { return flags + std::clamp<Index>(x - part.x, 0, part.size); };
  std::fill(flags, place(box_.crosses_row(part.row, grid_) ? box_.begin[0] : box_.end[0]), 0);
  std::fill(place(box_.end[0]), flags + part.size, 0);
}

Constraints Constraints::shrunk(const Grid& to, Context& context) const {
  if (seeds_) {
    const Labels marks = features::resample(Labels(*seeds_, context), to, context);
    return Constraints(Seeds(marks, context));
  }
  return {to, features::region_on(to, box_, grid_)};
}

Mask Constraints::imposed_on(const Mask& mask, Context& context) const {
  Mask made = features::resample(mask, grid_, context);
  if (seeds_) {
    impose_marks(*seeds_, made, context);
  } else {
    context.for_rows(grid_, [&](Index row) {
      clear_marked({row, 0, grid_.width()}, reinterpret_cast<std::uint8_t*>(made.row(row)));
    });
  }
  return made;
}

}  // namespace kerf::select
