// What it costs a path to step between neighbouring pixels, after Mortensen and Barrett (1995):
//
//   length * (least + 0.43 fZ + 0.43 fG + 0.14 fD)
//
// fZ falls where the Laplacian crosses zero, fG falls as the gradient grows, and fD is the sine of
// the angle between the step and the edge. They are taken from the slightly smoothed channel with
// the greatest gradient. Unlike the paper's, a link costs the same both ways, for each of its ends
// pays half, and it depends on nearby pixels alone, so rows can wait until a search needs them.
#pragma once

#include "nodes/features/color.h"
#include "nodes/select/tools/places.h"
#include "nodes/select/tools/ready_rows.h"

namespace kerf::select {

class LinkCosts {
 public:
  // A pixel's share in the links to either side along each of the `axes`.
  using Halves = std::array<std::uint8_t, 4>;
  static constexpr std::array<Place, 4> axes{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
  static constexpr int least_half = 8;
  static constexpr int dearest_half = 180;  // Along x or y, where there is no edge.

  // Throws unless the image is a picture.
  LinkCosts(const Image& image, std::optional<Levels> levels, Context& context);

  const Grid& grid() const { return image_.grid(); }

  // Pixels are numbered with a rim of one round the picture.
  Index pitch() const { return grid().width() + 1; }
  Index size() const { return (grid().height() + 2) * pitch() + 1; }
  Index number(Place place) const { return (place.row + 1) * pitch() + place.x + 1; }
  Index row_of(Index number) const { return number / pitch() - 1; }

  // Makes the halves of those of the rows [from, to) that exist. Throws at a NaN or an infinity.
  void cover(Index from, Index to, Context& context);
  const Halves* halves() const { return halves_.data(); }

 private:
  void read_patch(Place corner, Planes<float>& patch) const;

  Image image_;
  features::ColorReader colors_;
  Buffer<Halves> halves_;
  ReadyRows ready_;
};

}  // namespace kerf::select
