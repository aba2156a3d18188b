// Arithmetic, comparisons and logic at every pixel.
#pragma once

#include <kerf/node.h>

#include "nodes/basic/operations.h"
#include "nodes/basic/per_pixel.h"

namespace kerf::basic {

struct TwoOperands {
  In<Whole<Field>> a{"a", "A field. Its numbers count as stored, and alpha is left out."};
  In<Whole<Array>> b{"b", "A number, or a field of the same size."};

  Image first() const { return Image(a->value()); }
  Image second() const { return operand_on(first().grid(), b->value()); }
};

struct Combine : TwoOperands {
  static constexpr About about{
      "combine",
      "Does arithmetic at every pixel. An operand of one channel goes with each of the other's."};
  In<std::string> op{"op", "What to do with a and b.", operations};
  Out<Features> result{"result", "The outcome, in floats."};

  void run(Context& context) { result = combine(first(), *op, second(), context); }
};

struct Where : TwoOperands {
  static constexpr About about{"where",
                               "Marks where a comparison holds in a field of one channel."};
  In<std::string> op{"op", "How a should compare with b.", comparisons};
  Out<Mask> mask{"mask", "Set where it does."};

  void run(Context& context) { mask = where(first(), *op, second(), context); }
};

template <class Function>
struct Logic {
  In<Mask> a{"a", "The first mask."};
  In<Mask> b{"b", "The second, of the same size."};
  Out<Mask> mask{"mask", "The outcome."};

  void run(Context& context) { mask = combine_masks(*a, *b, Function(), context); }
};

struct And : Logic<std::bit_and<>> {
  static constexpr About about{"and", "Marks the pixels that are set in both masks."};
};
struct Or : Logic<std::bit_or<>> {
  static constexpr About about{"or", "Marks the pixels that are set in either mask."};
};
struct Xor : Logic<std::bit_xor<>> {
  static constexpr About about{"xor", "Marks the pixels in which two masks differ."};
};

struct Not {
  static constexpr About about{"not", "Inverts a mask."};
  In<Mask> a{"a", "The mask."};
  Out<Mask> mask{"mask", "Set where that is clear."};

  void run(Context& context) {
    const auto flip = [](int set, int /*same*/) { return set ^ 1; };
    mask = combine_masks(*a, *a, flip, context);
  }
};

struct UnaryFromCosts {
  static constexpr About about{"unary", "Makes a unary term from the cost of each label."};
  In<std::vector<Field>> costs{"costs",
                               "Fields of one size, whose channels in turn are the labels."};
  Out<Unary> unary{"unary", "The cost of each label at every pixel."};

  void run(Context& context) { unary = stack_costs(*costs, context); }
};

}  // namespace kerf::basic
