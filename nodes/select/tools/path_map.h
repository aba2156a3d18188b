// The cheapest paths from one pixel, by Dijkstra's search with Dial's (1969) ring of buckets. A
// bucket is as wide as the cheapest link (Dinitz 1978), so its pixels are all final and are taken
// together. The search goes only as far as it is asked, and can go on later.
#pragma once

#include "nodes/select/tools/link_costs.h"

namespace kerf::select {

using Path = std::vector<Place>;

class PathMap {
 public:
  // `costs` must outlive it.
  PathMap(LinkCosts& costs, Context& context);

  // From `source` to `target`, with both. Of equally cheap steps it takes the one nearest to the
  // straight line, so the path does not depend on how far the search has been.
  Path path(Place source, Place target, Context& context);

  // The cost from `source` to each pixel, in steps over flat ground.
  Planes<float> distances(Place source, Context& context);

 private:
  using Cost = std::uint32_t;
  struct Entry {
    std::uint32_t pixel;
    Cost cost;
  };
  static constexpr Cost bucket_width = 2 * LinkCosts::least_half;
  static constexpr Cost ring = 64;
  static_assert((ring - 1) * bucket_width > 2 * 255);

  void start_at(Place source, Context& context);
  void cover(Index first_pixel, Index last_pixel, Context& context);
  void settle_bucket(Context& context);
  Place step_back(Place at, Place target) const;

  LinkCosts& costs_;
  Buffer<Cost> reached_;  // The cheapest way so far; 0 on the rim, which is thus never entered.
  ReadyRows ready_;
  std::optional<Place> source_;
  Cost settled_ = 0;  // Costs below it are final. The next bucket begins there.
  Index waiting_ = 0;
  std::array<std::vector<Entry>, ring> buckets_;
};

}  // namespace kerf::select
