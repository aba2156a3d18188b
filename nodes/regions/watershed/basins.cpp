#include "nodes/regions/watershed/basins.h"

#include <numeric>
#include <unordered_map>

namespace kerf::regions {
namespace {

// Returns the label of each basin that it makes.
std::vector<std::int32_t> sink_seeds(const Labels& seeds, Terrain& terrain, std::int32_t* links,
                                     Context& context) {
  require_same_shape(seeds.grid(), "seeds", terrain.grid(), "heights");
  const Runs runs(seeds, {}, context);
  std::vector<std::int32_t> labels;
  std::unordered_map<std::int32_t, std::int32_t> basin_of;
  for (Index row = 0; row < seeds.grid().rows(); ++row) {
    runs.in_row(row, [&](std::int32_t run, Index begin, Index end) {
      if (runs.value(run) == Runs::none) return;
      const auto [entry, is_new] = basin_of.try_emplace(runs.value(run), labels.size() + 1);
      if (is_new) labels.push_back(runs.value(run));
      const Index start = terrain.start(row);
      std::fill(links + start + begin, links + start + end, ~entry->second);
      for (float& height : std::span(terrain.heights() + start + begin, end - begin)) {
        height = height == Terrain::wall ? Terrain::wall : Terrain::sink;
      }
    });
  }
  return labels;
}

// What `find(row, found)` adds for each row, in the order of the rows.
template <class Item, class Find>
std::vector<Item> found_in_rows(const Grid& grid, Context& context, const Find& find) {
  using Items = std::vector<Item>;
  const auto in_rows = [&](Index begin, Index end) {
    Items found;
    for (Index row = begin; row < end; ++row) find(row, found);
    return found;
  };
  return context.reduce(
      grid.rows(), Context::row_grain(grid), Items(), in_rows,
      [](Items& all, const Items& some) { all.insert(all.end(), some.begin(), some.end()); });
}

// Leads each flat pixel off its plateau by the shortest way, if there is one.
void drain_plateaus(const Terrain& terrain, std::int32_t* links, Context& context) {
  std::vector<std::int32_t> front;
  for (const Exit exit : found_in_rows<Exit>(terrain.grid(), context, [&](Index row, auto&exits) {
         find_exits(terrain, row, links, exits);
       })) {
    links[exit.from] = exit.to;
    front.push_back(exit.from);
  }
  for (std::vector<std::int32_t> next; !front.empty(); front.swap(next), next.clear()) {
    context.stop_if_cancelled();
    for (const std::int32_t from : front) {
      for (const Terrain::Neighbour neighbour : terrain.neighbours()) {
        // Two neighbours that both lack a way down are equally high.
        const std::int32_t to = from + neighbour.offset;
        if (links[to] != to) continue;
        links[to] = from;
        next.push_back(to);
      }
    }
  }
}

// Replaces each link that leads within [first, last) by the link there, until none does. A sweep
// finishes the paths that run against it, and at least halves the others.
void shorten_paths(const Terrain& terrain, const std::vector<Index>& rows, std::uint32_t first,
                   std::uint32_t last, std::int32_t* links) {
  const auto leads_within = [=](std::int32_t link) { return link - first < last - first; };
  const auto any_within = [=](Index block) {
    int any = 0;
    for (Index i = 0; i < Terrain::block; ++i) any |= leads_within(links[block + i]) ? 1 : 0;
    return any != 0;
  };
  std::vector<std::int32_t> blocks;
  for (const Index row : rows) {
    const Index start = terrain.start(row);
    for (Index block = start; block < start + terrain.grid().width(); block += Terrain::block) {
      if (any_within(block)) blocks.push_back(block);
    }
  }
  for (Index mirror = 0; !blocks.empty(); mirror ^= Terrain::block - 1) {
    std::size_t open = 0;
    for (const std::int32_t block : blocks) {
      int unfinished = 0;
      for (Index i = 0; i < Terrain::block; ++i) {
        const std::int32_t place = block + (i ^ mirror);
        const std::int32_t link = links[leads_within(links[place]) ? links[place] : place];
        links[place] = link;
        unfinished |= leads_within(link) ? 1 : 0;
      }
      blocks[open] = block;
      open += unfinished;
    }
    blocks.resize(open);
    std::ranges::reverse(blocks);
  }
}

// Makes each link name its basin. That is the same however the rows are divided among threads.
void follow_paths(const Terrain& terrain, std::int32_t* links, Context& context) {
  const Grid& grid = terrain.grid();
  const Index band = std::max(Context::row_grain(grid), grid.rows() / context.threads() + 1);
  const auto shorten_bands = [&](bool beyond) {
    context.parallel_for(grid.rows(), band, [&](Index begin, Index end) {
      std::vector<Index> rows(end - begin);
      std::iota(rows.begin(), rows.end(), begin);
      shorten_paths(terrain, rows, beyond ? 0 : terrain.start(begin),
                    beyond ? terrain.size() : terrain.start(end), links);
    });
  };
  shorten_bands(false);
  if (band >= grid.rows()) return;
  // A link now names a basin or leads to a row at a seam. Once those rows are done, all may read
  // them.
  const Index reach = grid.depth() > 1 ? grid.height() + 1 : 1;
  std::vector<Index> at_seams;
  for (Index row = 0; row < grid.rows(); ++row) {
    if (row % band < reach || row % band >= band - reach) at_seams.push_back(row);
  }
  shorten_paths(terrain, at_seams, 0, terrain.size(), links);
  shorten_bands(true);
}

}  // namespace

Basins basins_of(Terrain& terrain, const Labels* seeds, Context& context) {
  Basins basins{.links = Buffer<std::int32_t>(terrain.size(), context)};
  std::int32_t* links = basins.links.data();
  if (seeds != nullptr) basins.seed_labels = sink_seeds(*seeds, terrain, links, context);
  terrain.build(links, ~0, context, [&](Index row) { link_downhill(terrain, row, links); });
  drain_plateaus(terrain, links, context);
  basins.pits = found_in_rows<std::int32_t>(terrain.grid(), context, [&](Index row, auto& pits) {
    link_backward(terrain, row, links, pits);
  });
  for (std::int32_t basin = basins.seeded(); const std::int32_t pit : basins.pits)
    links[pit] = ~++basin;
  follow_paths(terrain, links, context);
  return basins;
}

}  // namespace kerf::regions
