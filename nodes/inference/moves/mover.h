// A labelling that is improved one move at a time.
#pragma once

#include <kerf/labels.h>

namespace kerf::inference {

// Each pixel chooses between a first label and a second, which are the same if it takes no part.
struct Move {
  static constexpr int any = -1;

  int from;  // The other label of a swap, or `any` for an expansion.
  int to;

  bool is_swap() const { return from != any; }
  int first(int label) const { return is_swap() && label == to ? from : label; }
  int second(int label) const { return !is_swap() || label == from ? to : label; }
};

class Mover {
 public:
  virtual ~Mover() = default;

  // Makes the best such move if that lowers the energy, and returns whether it did. It then sets
  // `touched` for at least the labels that a changed pixel had, has or lies next to.
  virtual bool improve(Move move, std::span<std::uint8_t> touched, Context& context) = 0;

  virtual Labels labels(Context& context) const = 0;
};

}  // namespace kerf::inference
