// The pixels that a user's points fall on.
#pragma once

#include <kerf/geometry.h>

namespace kerf::select {

struct Place {
  Index x;
  Index row;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 that an ordering is compared with.
  auto operator<=>(const Place&) const = default;
};

// The nearest pixel to each. Throws at a point outside the grid.
std::vector<Place> places_of(const Points& points, const Grid& grid);

// Those of a picture.
Points points_of(const std::vector<Place>& places);

}  // namespace kerf::select
