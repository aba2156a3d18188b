// The edges between neighbouring pixels, weighted by the distance of their features. A picture's
// pixel has 8 neighbours, and a volume's has 6.
#pragma once

#include <kerf/labels.h>

#include <bit>

namespace kerf::regions {

class PixelEdges {
 public:
  // The bits of a weight, which sort as the weight does. It must not be rounded: a large region
  // stops growing at a gap between weights of a thousandth of a grey level.
  using Key = std::int32_t;
  static constexpr Key no_edge = std::numeric_limits<Key>::max();

  // Its first pixel times 4, plus its direction.
  using Edge = std::uint32_t;

  struct Weighted {
    float weight() const { return std::bit_cast<float>(key); }

    Key key;
    Edge edge;
  };

  // There are no edges to pixels outside the mask. Throws at a NaN or an infinity inside it.
  PixelEdges(const Planes<float>& features, const Mask* mask, Context& context);

  // Pixels are numbered along padded rows.
  Index pitch() const { return pitch_; }
  Index pixels() const { return grid_.rows() * pitch_; }
  std::pair<std::int32_t, std::int32_t> ends(Edge edge) const {
    return {edge / 4, edge / 4 + steps_[edge % 4]};
  }

  // Rising keys from 0 to `no_edge`, with about as many edges between each and the next.
  std::vector<Key> quantiles(int count) const;

  // Those with keys in [low, high) whose pixels differ in `owners`, from the lightest. `owners` has
  // room for `pixels()` and one more.
  Buffer<Weighted> between(const std::int32_t* owners, Key low, Key high, Context& context) const;

 private:
  Key* keys(Index row, Index direction) const {
    return &keys_[direction * pixels() + row * pitch_];
  }

  Grid grid_;
  Index pitch_;
  Index directions_;
  std::array<std::int32_t, 4> steps_{};
  Buffer<Key> keys_;
};

}  // namespace kerf::regions
