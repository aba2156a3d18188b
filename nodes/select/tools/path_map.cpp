#include "nodes/select/tools/path_map.h"

namespace kerf::select {

PathMap::PathMap(LinkCosts& costs, Context& context)
    : costs_(costs), reached_(costs.size(), context), ready_(costs.grid().height()) {
  std::fill_n(reached_.begin(), costs.pitch() + 1, 0);
  std::fill_n(reached_.end() - costs.pitch(), costs.pitch(), 0);
}

void PathMap::start_at(Place source, Context& context) {
  if (std::exchange(source_, source) == source) return;
  for (std::vector<Entry>& bucket : buckets_) bucket.clear();
  ready_ = ReadyRows(costs_.grid().height());
  const Index pixel = costs_.number(source);
  cover(pixel, pixel, context);
  reached_[pixel] = 0;
  buckets_[0].push_back({static_cast<std::uint32_t>(pixel), 0});
  settled_ = 0;
  waiting_ = 1;
}

// Prepares these pixels, those between them and their neighbours.
void PathMap::cover(Index first_pixel, Index last_pixel, Context& context) {
  const Index width = costs_.grid().width();
  const auto prepare = [&](Index begin, Index end) {
    costs_.cover(begin, end, context);
    for (Index row = begin; row < end; ++row) {
      Cost* costs = &reached_[costs_.number({0, row})];
      *std::fill_n(costs, width, std::numeric_limits<Cost>::max()) = 0;
      costs[-1] = 0;
    }
  };
  ready_.cover(costs_.row_of(first_pixel) - 1, costs_.row_of(last_pixel) + 2, prepare);
}

// Its loops have no branch on the data, which would be guessed wrong half of the time.
void PathMap::settle_bucket(Context& context) {
  std::vector<Entry>& bucket = buckets_[settled_ / bucket_width % ring];
  settled_ += bucket_width;
  waiting_ -= std::ssize(bucket);
  Cost* const reached = reached_.data();
  const LinkCosts::Halves* const halves = costs_.halves();
  const Index pitch = costs_.pitch();

  Index size = 0;
  std::uint32_t first = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t last = 0;
  for (const Entry entry : bucket) {
    bucket[size] = entry;
    size += static_cast<Index>(reached[entry.pixel] == entry.cost);
    first = std::min(first, entry.pixel);
    last = std::max(last, entry.pixel);
  }
  if (size > 0) cover(first, last, context);

  constexpr Index batch = 128;
  constexpr Index ahead = 8;  // The front of a search outgrows the cache.
  std::array<Entry, 8 * batch> gains;
  for (Index begin = 0; begin < size; begin += batch) {
    Entry* gain = gains.data();
    for (Index i = begin; i < std::min(begin + batch, size); ++i) {
      const Index soon = bucket[std::min(i + ahead, size - 1)].pixel;
      for (const Index pixel : {soon - pitch, soon, soon + pitch}) {
        __builtin_prefetch(halves + pixel);
        __builtin_prefetch(reached + pixel);
      }
      const Entry entry = bucket[i];
      const LinkCosts::Halves own = halves[entry.pixel];
#pragma GCC unroll 8
      for (int direction = 0; direction < 8; ++direction) {
        const int axis = direction / 2;
        const Index step = LinkCosts::axes[axis].row * pitch + LinkCosts::axes[axis].x;
        const Index pixel = direction % 2 == 0 ? entry.pixel + step : entry.pixel - step;
        const Cost cost = entry.cost + own[axis] + halves[pixel][axis];
        const Cost before = reached[pixel];
        reached[pixel] = std::min(before, cost);
        *gain = {static_cast<std::uint32_t>(pixel), cost};
        gain += (std::uint64_t{cost} - before) >> 63;  // GCC would branch on `cost < before`.
      }
    }
    waiting_ += gain - gains.data();
    for (const Entry entry : std::span(gains.data(), gain)) {
      buckets_[entry.cost / bucket_width % ring].push_back(entry);
    }
  }
  bucket.clear();
}

Place PathMap::step_back(Place at, Place target) const {
  const Place source = *source_;
  const Index pixel = costs_.number(at);
  Place best = at;
  Index least_aside = std::numeric_limits<Index>::max();
  for (int direction = 0; direction < 8; ++direction) {
    const int axis = direction / 2;
    const Index sign = direction % 2 == 0 ? 1 : -1;
    const Place to{at.x + sign * LinkCosts::axes[axis].x,
                   at.row + sign * LinkCosts::axes[axis].row};
    if (to.x < 0 || to.x >= costs_.grid().width() || to.row < 0 || to.row >= costs_.grid().height())
      continue;
    const Index other = costs_.number(to);
    const Index link = costs_.halves()[pixel][axis] + costs_.halves()[other][axis];
    const Index aside = std::abs((to.x - source.x) * (target.row - source.row) -
                                 (to.row - source.row) * (target.x - source.x));
    if (reached_[other] + link == reached_[pixel] && aside < least_aside) {
      best = to;
      least_aside = aside;
    }
  }
  return best;
}

Path PathMap::path(Place source, Place target, Context& context) {
  start_at(source, context);
  const Index goal = costs_.number(target);
  cover(goal, goal, context);
  while (reached_[goal] >= settled_) {
    context.stop_if_cancelled();
    settle_bucket(context);
  }
  Path path{target};
  while (path.back() != source) path.push_back(step_back(path.back(), target));
  std::ranges::reverse(path);
  return path;
}

Planes<float> PathMap::distances(Place source, Context& context) {
  const Grid& grid = costs_.grid();
  costs_.cover(0, grid.height(), context);
  start_at(source, context);
  while (waiting_ > 0) {
    context.stop_if_cancelled();
    settle_bucket(context);
  }
  Planes<float> distances(grid, context);
  context.for_rows(grid, [&](Index row) {
    const Cost* costs = &reached_[costs_.number({0, row})];
    std::transform(costs, costs + grid.width(), distances.row(row), [](Cost cost) {
      return static_cast<float>(cost) / (2 * LinkCosts::dearest_half);
    });
  });
  return distances;
}

}  // namespace kerf::select
