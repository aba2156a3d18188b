#include "nodes/select/sharpen/wires.h"

#include <cmath>
#include <cstring>
#include <queue>

#include "nodes/select/marks.h"
#include "nodes/select/sharpen/ridges.h"

namespace kerf::select {
namespace {

constexpr Index root_gap = ridge_flank + 2;  // No ridge shows until its flanks clear the object.
constexpr Index widest_gap = 12;

// In nats.
constexpr float wire_cost = 150;
constexpr float gap_cost = 3;  // For each pixel.
constexpr float most_per_pixel = 4;
constexpr float behind_weight = 4;  // Of evidence in certain background, against the rest.

class WireFollower {
 public:
  WireFollower(const Level& level, Context& context)
      : level_(level),
        odds_(level, context),
        evidence_(level.grid(), context),
        columns_(level.grid().width() / ridge_tile + 1),
        ready_(columns_ * (level.grid().height() / ridge_tile + 1)),
        context_(context) {}

  // The pixels that join the object.
  std::vector<Pixel> follow() {
    std::vector<Pixel> joined;
    for (const Link& root : links_to_object()) {
      if (evidence_.at(root.to.x, root.to.y) == 0) continue;
      context_.stop_if_cancelled();
      std::vector<Pixel> wire;
      if (take_wire(root, wire) < wire_cost) continue;
      std::ranges::copy_if(wire, std::back_inserter(joined), [&](Pixel p) { return is_free(p); });
    }
    return joined;
  }

 private:
  struct Link {
    Link(Pixel a, Pixel b)
        : squared_length((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)), from(a), to(b) {}
    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of an ordering for a pointer.
    auto operator<=>(const Link&) const = default;

    Index squared_length;
    Pixel from;
    Pixel to;
  };
  struct Window {
    Pixel first;
    Pixel last;
  };

  bool is_free(Pixel p) const { return level_.fixed.at(p) == unmarked; }

  bool at_edge(Pixel p) const {
    const Window near = around(p, 2);
    return near.last - near.first != Pixel{4, 4};
  }

  Window clipped(Window window) const {
    const Region& ground = level_.ground;
    return {
        {std::max(window.first.x, ground.begin[0]), std::max(window.first.y, ground.begin[1])},
        {std::min(window.last.x, ground.end[0] - 1), std::min(window.last.y, ground.end[1] - 1)}};
  }
  Window around(Pixel p, Index reach) const {
    return clipped({p - Pixel{reach, reach}, p + Pixel{reach, reach}});
  }

  // Calls `visit(p)` for each pixel of the window that is not 0.
  template <class T, class Visit>
  static void for_set(const Planes<T>& planes, Window window, const Visit& visit) {
    for (Index y = window.first.y; y <= window.last.y; ++y) {
      const T* line = planes.row(y);
      for (Index x = window.first.x; x <= window.last.x; ++x) {
        std::uint64_t next_eight = 1;
        if (x + 7 <= window.last.x) std::memcpy(&next_eight, line + x, 8);
        if (next_eight == 0) {
          x += 7;
        } else if (line[x] != 0) {
          visit(Pixel{x, y});
        }
      }
    }
  }

  // Evidence is found only for the tiles that a wire comes to.
  Window prepared(Window window) {
    for (Index y = window.first.y / ridge_tile; y <= window.last.y / ridge_tile; ++y) {
      for (Index x = window.first.x / ridge_tile; x <= window.last.x / ridge_tile; ++x) {
        if (std::exchange(ready_[y * columns_ + x], 1) != 0) continue;
        find_ridges(level_, odds_, {x * ridge_tile, y * ridge_tile}, evidence_, context_);
      }
    }
    return window;
  }

  std::optional<Link> shortest_link(Pixel p) const {
    std::optional<Link> shortest;
    for_set(level_.mask, around(p, root_gap), [&](Pixel q) {
      if (!shortest || Link(q, p) < *shortest) shortest.emplace(q, p);
    });
    return shortest;
  }

  // The shortest first.
  std::vector<Link> links_to_object() {
    const std::vector<Pixel> tiles = level_.outline_tiles(ridge_tile, root_gap, context_);
    std::vector<std::vector<Link>> found(tiles.size());
    context_.parallel_for(std::ssize(tiles), 1, [&](Index i, Index /*end*/) {
      const Window tile = clipped({tiles[i], tiles[i] + Pixel{ridge_tile - 1, ridge_tile - 1}});
      for_set(evidence_, prepared(tile), [&](Pixel p) {
        if (const auto link = shortest_link(p); link && is_free(p)) found[i].push_back(*link);
      });
    });
    std::vector<Link> all;
    for (const auto& links : found) all.insert(all.end(), links.begin(), links.end());
    std::ranges::sort(all);
    return all;
  }

  // Gathers the pieces that pay for the gaps before them, and returns what they leave over.
  float take_wire(const Link& root, std::vector<Pixel>& wire) {
    std::priority_queue<Link, std::vector<Link>, std::greater<>> links;
    float total = 0;
    for (links.push(root); !links.empty();) {
      const Link link = links.top();
      links.pop();
      if (evidence_.at(link.to.x, link.to.y) == 0) continue;
      std::vector<Pixel> piece;
      const float worth = take_piece(link.to, piece);
      const float gap = link == root ? 0 : std::sqrt(static_cast<float>(link.squared_length));
      if (worth < gap_cost * gap) continue;
      total += worth - gap_cost * gap;
      for (const Pixel p : piece) {
        for_set(evidence_, prepared(around(p, widest_gap)), [&](Pixel q) { links.emplace(p, q); });
      }
      add_line(link, piece);
      wire.insert(wire.end(), piece.begin(), piece.end());
    }
    return total;
  }

  // Clears the piece's evidence, so that it is judged once, and returns its worth in nats.
  float take_piece(Pixel start, std::vector<Pixel>& piece) {
    float worth = 0;
    bool leaves = false;
    const auto take = [&](Pixel p) {
      const float units = std::exchange(evidence_.at(p.x, p.y), 0);
      const float nats = std::min(units / ridge_unit, most_per_pixel);
      if (level_.fixed.at(p) == background) {
        worth -= behind_weight * nats;
      } else if (!shortest_link(p)) {
        worth += nats;
      }
      leaves |= at_edge(p);
      piece.push_back(p);
    };
    take(start);
    // NOLINTNEXTLINE(modernize-loop-convert): the piece grows meanwhile.
    for (std::size_t i = 0; i < piece.size(); ++i) {
      for_set(evidence_, prepared(around(piece[i], 1)), take);
    }
    return leaves ? -1 : worth;
  }

  static void add_line(const Link& link, std::vector<Pixel>& pixels) {
    const Pixel way = link.to - link.from;
    const Index steps = std::max(std::abs(way.x), std::abs(way.y));
    for (Index i = 1; i < steps; ++i) {
      const double share = static_cast<double>(i) / static_cast<double>(steps);
      pixels.push_back(link.from + Pixel{std::lround(share * way.x), std::lround(share * way.y)});
    }
  }

  const Level& level_;
  ColorOdds odds_;
  Planes<std::uint8_t> evidence_;
  Index columns_;
  std::vector<std::uint8_t> ready_;  // For each tile.
  Context& context_;
};

}  // namespace

void follow_wires(Level& level, Context& context) {
  for (const Pixel p : WireFollower(level, context).follow()) level.mask.at(p.x, p.y) = true;
}

}  // namespace kerf::select
