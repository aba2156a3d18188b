// The edges between neighbouring pixels, weighted by the distance of their features. A picture's
// pixel has 8 neighbours, and a volume's has 6. The weights are computed whenever they are needed,
// which is as quick as reading them, and saves 16 bytes a pixel.
#pragma once

#include <kerf/energy.h>
#include <kerf/labels.h>

#include "nodes/regions/graph/edge_order.h"

namespace kerf::regions {

// The edges of one direction from the pixels [begin, end) of `row` to those of `other`.
struct EdgeRow {
  Index row;
  Index other;
  Index dx;
  Index begin;
  Index end;
};

// Of squared weights. `high` lies outside it.
struct Band {
  float low;
  float high;
};

class PixelEdges {
 public:
  // Its first pixel times 4, plus its direction.
  using Edge = std::uint32_t;

  // There are no edges to pixels outside the mask. Throws at a NaN or an infinity inside it.
  PixelEdges(const Planes<float>& features, const Mask* mask, Context& context);

  // Pixels are numbered along padded rows.
  Index pitch() const { return features_.pitch(); }
  Index pixels() const { return features_.grid().rows() * pitch(); }
  std::pair<std::int32_t, std::int32_t> ends(Edge edge) const {
    return {edge / 4, edge / 4 + steps_[edge % 4]};
  }

  // At most `count` rising ones that hold all the edges, about as many in each.
  std::vector<Band> bands(int count) const;

  // The band's edges whose pixels differ in `owners`, from the lightest.
  Buffer<WeightedEdge> in_band(Band band, const std::int32_t* owners, Context& context) const;

 private:
  EdgeRow edges_from(Index row, Index direction) const;

  const Planes<float>& features_;
  const Mask* mask_;
  std::vector<Offset> offsets_;
  std::array<std::int32_t, 4> steps_{};
};

}  // namespace kerf::regions
