// Choices that depend on the data, which a pipeline's `choose` cannot make.
#pragma once

#include <kerf/node.h>

#include <numeric>

#include "nodes/select/fallback.h"

namespace kerf::select {

struct UnlessUniform {
  static constexpr About about{
      "unless_uniform",
      "Passes a mask on, unless it is empty or full. A cut can smooth a small or faint object "
      "away, and the mask from before it is then the better answer."};
  In<Mask> mask{"mask", "The preferred mask."};
  In<Mask> fallback{"fallback", "The mask to take in its place."};
  Out<Mask> chosen{"mask", "One of the two."};

  void run(Context& context) { chosen = unless_uniform(*mask, *fallback, context); }
};

struct ByRank {
  static constexpr About about{"by_rank",
                               "Picks one whole number for a picture, and another for a volume."};
  In<Field> like{"like", "The picture or volume. A single slice is a picture."};
  In<Index> picture{"picture", "The number for a picture or a table."};
  In<Index> volume{"volume", "The number for a volume."};
  Out<Index> number{"number", "One of the two."};

  void run(Context& /*context*/) { number = like->grid().depth() > 1 ? *volume : *picture; }
};

struct BySize {
  static constexpr About about{
      "by_size", "Picks one whole number for a small image, and another for a large one."};
  In<Field> like{"like", "The picture or volume."};
  In<Index> max_pixels{"max_pixels", "The most that a small one has.", 40000, Range{0}};
  In<Index> small{"small", "The number for a small image."};
  In<Index> large{"large", "The number for any other."};
  Out<Index> number{"number", "One of the two."};

  void run(Context& /*context*/) { number = like->grid().size() <= *max_pixels ? *small : *large; }
};

struct CountUp {
  static constexpr About about{"count_up", "Lists 0, 1, 2... for an `each` to run over."};
  In<Index> count{"count", "How many.", Range{0, 1 << 16}};
  Out<std::vector<Index>> numbers{"numbers", "From 0 to one less than that."};

  void run(Context& /*context*/) {
    std::vector<Index> all(*count);
    std::iota(all.begin(), all.end(), 0);
    numbers = all;
  }
};

struct PictureOnly {
  static constexpr About about{"picture_only", "Passes a picture on, and refuses a volume."};
  In<Whole<Image>> given{"image", "A picture."};
  Out<Whole<Image>> image{"image", "The same."};

  void run(Context& /*context*/) {
    const Grid grid(given->value()["grid"]);
    if (grid.rank() != 2) {
      throw Error("it needs a picture, but ", grid.name("the image"), " is ", grid.size_text(),
                  ".");
    }
    image = *given;
  }
};

using ChoiceNodes = Nodes<UnlessUniform, ByRank, BySize, CountUp, PictureOnly>;

}  // namespace kerf::select
