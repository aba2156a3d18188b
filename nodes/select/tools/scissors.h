// Intelligent scissors (Mortensen and Barrett 1995): the cheapest path along edges through given
// pixels.
#pragma once

#include <map>

#include "nodes/select/tools/path_map.h"

namespace kerf::select {

// It remembers the legs of its last path, and two searches: the latest, and that from the first
// point, which closes the path. So moving the last point, or adding one, repeats no work.
class Scissors {
 public:
  Scissors(const Image& image, std::optional<Levels> levels, Context& context)
      : costs_(image, levels, context), onward_(costs_, context) {}

  // Each pixel touches the one before it. A closed path ends with its first pixel.
  Path through(std::span<const Place> anchors, Context& context);
  Path closed(Path path, Context& context);

 private:
  using Legs = std::map<std::pair<Place, Place>, Path>;

  LinkCosts costs_;
  PathMap onward_;
  std::optional<PathMap> homeward_;
  Legs legs_;
};

// The pixels on a closed path, and those that it winds round.
Mask enclosed(const Path& path, const Grid& grid, Context& context);

}  // namespace kerf::select
