#include "nodes/regions/watershed/watershed.h"

#include <bit>
#include <cmath>

#include "nodes/regions/disjoint_sets.h"

namespace kerf::regions {
namespace {

Buffer<Pass> all_passes(const Terrain& terrain, const Basins& basins, Context& context) {
  const auto in_row = [&](Index row, Pass* to) {
    return find_passes(terrain, row, basins.links.data(), basins.seeded(), to);
  };
  std::vector<Index> first(terrain.grid().rows() + 1);
  if (!basins.pits.empty()) {
    context.for_rows(terrain.grid(), [&](Index row) { first[row + 1] = in_row(row, nullptr); });
  }
  std::partial_sum(first.begin(), first.end(), first.begin());
  if (first.back() > std::numeric_limits<std::uint32_t>::max()) {
    throw Error("the heights are too rough to flood. Smooth them, or work on a part.");
  }
  Buffer<Pass> passes(first.back(), context);
  context.for_rows(terrain.grid(), [&](Index row) {
    if (first[row] < first[row + 1]) in_row(row, &passes[first[row]]);
  });
  return passes;
}

// Orders passes by height and then by position, which is in the low half.
std::uint64_t rank_of(float height, Index position) {
  const auto bits = std::bit_cast<std::int32_t>(height);
  return std::uint64_t{bits ^ ((bits >> 31) | 0x80000000U)} << 32 | position;
}

// Boruvka's rounds: each lake without a seed spills over its lowest pass. Returns those passes. A
// lake's root is its lowest-numbered basin, and so its seed if it has one.
std::vector<Pass> flood(const Terrain& terrain, const Basins& basins, DisjointSets& lakes,
                        Context& context) {
  constexpr std::uint64_t no_pass = ~std::uint64_t{0};
  const Buffer<Pass> passes = all_passes(terrain, basins, context);
  const Buffer<std::uint64_t> lowest(lakes.size(), context);
  const Buffer<std::int32_t> lake_of(lakes.size(), context);
  const std::int32_t seeded = basins.seeded();
  std::vector<Pass> spills;
  for (Index open = passes.size(); open > 0;) {
    context.stop_if_cancelled();
    std::fill(lowest.begin(), lowest.end(), no_pass);
    for (std::int32_t basin = 0; basin < lakes.size(); ++basin) lake_of[basin] = lakes.find(basin);
    for (const Pass pass : std::span(passes.data(), std::exchange(open, 0))) {
      const std::int32_t a = lake_of[pass.a];
      const std::int32_t b = lake_of[pass.b];
      passes[open] = pass;
      open += int{a != b} & int{std::max(a, b) > seeded};
    }
    for (Index i = 0; i < open; ++i) {
      const std::uint64_t rank = rank_of(passes[i].height, i);
      for (const std::int32_t lake : {lake_of[passes[i].a], lake_of[passes[i].b]}) {
        lowest[lake] = std::min(lowest[lake], rank);
      }
    }
    for (Index lake = seeded + 1; lake < lakes.size(); ++lake) {
      if (lowest[lake] == no_pass) continue;
      const Pass pass = passes[static_cast<std::uint32_t>(lowest[lake])];
      if (lakes.find(pass.a) == lakes.find(pass.b)) continue;  // Each chose the other.
      lakes.unite(pass.a, pass.b);
      spills.push_back(pass);
    }
  }
  return spills;
}

Labels paint_basins(const Terrain& terrain, const Basins& basins,
                    const std::vector<std::int32_t>& label_of, Context& context) {
  const Grid& grid = terrain.grid();
  Labels labels(grid, context);
  context.for_rows(grid, [&](Index row) {
    look_up(&basins.links[terrain.start(row)], grid.width(), label_of.data(), labels.row(row));
  });
  return labels;
}

}  // namespace

Labels watershed(const Planes<float>& heights, const Labels& seeds, const TerrainOptions& options,
                 Context& context) {
  Terrain terrain(heights, options, context);
  const Basins basins = basins_of(terrain, &seeds, context);
  DisjointSets lakes(basins.count() + 1, context);
  flood(terrain, basins, lakes, context);

  std::vector<std::int32_t> label_of(lakes.size());
  for (std::int32_t basin = 1; basin < lakes.size(); ++basin) {
    const std::int32_t root = lakes.find(basin);
    if (root <= basins.seeded()) label_of[basin] = basins.seed_labels[root - 1];
  }
  return paint_basins(terrain, basins, label_of, context);
}

DeepPits::DeepPits(const Planes<float>& heights, Deep deep, const TerrainOptions& options,
                   Context& context)
    : terrain_(heights, options, context),
      basins_(basins_of(terrain_, nullptr, context)),
      numbers_(basins_.count() + 1, 1) {
  DisjointSets joined(basins_.count() + 1, context);
  spills_ = flood(terrain_, basins_, joined, context);
  std::ranges::stable_sort(spills_, {}, &Pass::height);

  // As the water rises, a lake's root is its deepest pit, and the first of equals.
  DisjointSets lakes(basins_.count() + 1, context);
  const auto bottom = [&](std::int32_t pit) { return terrain_.heights()[basins_.pits[pit - 1]]; };
  for (const Pass& pass : spills_) {
    std::int32_t deeper = lakes.find(pass.a);
    std::int32_t other = lakes.find(pass.b);
    if (std::pair(bottom(other), other) < std::pair(bottom(deeper), deeper)) {
      std::swap(deeper, other);
    }
    const double level = bottom(other);
    const double climb = pass.height - level;
    if (climb == 0 || climb < std::max(deep.depth, deep.share * std::abs(level)))
      numbers_[other] = 0;
    lakes.attach(other, deeper);
  }
  numbers_[0] = 0;
  for (std::int32_t& number : numbers_) number = number != 0 ? ++count_ : 0;
}

Labels DeepPits::seeds(Context& context) const {
  Labels seeds = no_labels(terrain_.grid(), context);
  for (std::int32_t pit = 1; pit <= basins_.count(); ++pit) {
    const auto [row, x] = terrain_.pixel(basins_.pits[pit - 1]);
    seeds.at(x, row) = numbers_[pit];
  }
  return seeds;
}

// Lakes join as the water rises, unless each has a deep pit. That pit is then the root.
Labels DeepPits::catchments(Context& context) const {
  DisjointSets lakes(basins_.count() + 1, context);
  for (const Pass& pass : spills_) {
    const std::int32_t a = lakes.find(pass.a);
    const std::int32_t b = lakes.find(pass.b);
    if (numbers_[a] == 0) {
      lakes.attach(a, b);
    } else if (numbers_[b] == 0) {
      lakes.attach(b, a);
    }
  }
  std::vector<std::int32_t> label_of(numbers_.size());
  for (std::int32_t pit = 1; pit < lakes.size(); ++pit) label_of[pit] = numbers_[lakes.find(pit)];
  return paint_basins(terrain_, basins_, label_of, context);
}

}  // namespace kerf::regions
