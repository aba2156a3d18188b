// Times both min-cuts beside Boykov-Kolmogorov on energies that are made to be hard, on one thread.
//
//   bench_hard_cuts SIDE [SCENE...]
//
// Each has about SIDE x SIDE pixels, with 4 and 8 neighbours and as a volume with 6. It prints a
// line of JSON for each, with the seconds of the grid's solver, the general one and the peer.
#include <kerf/random.h>
#include <malloc.h>

#include <climits>
#include <functional>
#include <iostream>

#include "nodes/maxflow/grid_cut.h"
#include "nodes/maxflow/stencil.h"
#include "runner/engine/host.h"
#include "runner/engine/threads.h"
#include "tests/bench/flow_race.h"

namespace kerf::bench {
namespace {

// All terms are whole numbers whose sums a float holds, so that every solver finds the same cut.
constexpr float seed = 8000;

// `small` is a square, but with over 4 neighbours a smaller one, or the peer would take minutes.
enum class Outline : std::uint8_t { square, small, wide, tall };

struct Site {
  Index x;
  Index y;
  Index width;
  Index height;
  bool in_middle_slice;
  Random& random;

  float noise(Index most) const { return static_cast<float>(random.below(2 * most + 1) - most); }
  // From the border, in steps of `side` pixels.
  Index ring(Index side) const { return std::min({x, y, width - 1 - x, height - 1 - y}) / side; }
};

struct Scene {
  const char* name;
  std::function<float(const Site&)> supply;  // What label 1 costs more than label 0.
  std::function<float(const Site&)> ground;  // An edge weighs the lesser of that at its ends.
  Outline outline = Outline::square;
};

float noise(const Site& at) { return at.noise(100); }
float halves(const Site& at) { return at.noise(3) + (2 * at.x < at.width ? 2.0F : -2.0F); }
float plain_halves(const Site& at) { return 2 * at.x < at.width ? 50 : -50; }
float seeds_at_ends(const Site& at) {
  const Index along = at.width >= at.height ? at.x : at.y;
  return along == 0 ? seed : along + 1 == std::max(at.width, at.height) ? -seed : 0;
}
float two_seeds(const Site& at) {
  if (at.y != at.height / 2 || !at.in_middle_slice) return 0;
  return at.x == at.width / 4 ? seed : at.x == 3 * at.width / 4 ? -seed : 0;
}
float rim_and_middle(const Site& at) {
  return at.ring(1) == 0 ? seed : 5 * at.ring(1) >= 2 * at.width ? -seed : 0;
}
float spiral_ends(const Site& at) {
  return at.x + at.y == 0 ? seed : 2 * at.ring(1) + 18 >= at.width ? -seed : 0;
}
float seed_and_rim(const Site& at) {
  return at.ring(1) == 0 ? seed : std::min(two_seeds(at), 0.0F);
}
float scattered_seeds(const Site& at) {
  const Index lot = at.random.below(4000);
  return lot == 0 ? seed : lot == 1 ? -seed : 0;
}
auto swapped(float (*supply)(const Site&)) {
  return [=](const Site& at) { return -supply(at); };
}
float spiral_slope(const Site& at) { return spiral_ends(at) + 1; }
float seeds_and_specks(const Site& at) {
  return seeds_at_ends(at) + (at.random.below(1000) == 0 ? noise(at) : 0);
}

auto flat(float weight) {
  return [=](const Site& /*at*/) { return weight; };
}
float rough(const Site& at) { return 501 + at.noise(500); }
float maze(const Site& at) { return at.random.below(100) < 65 ? rough(at) : 0; }
// Like the contrast of a photograph: plains between a few valleys.
float valleys(const Site& at) {
  const double wave = std::sin(0.11 * at.x + 3 * std::sin(0.05 * at.y)) + std::sin(0.13 * at.y);
  return std::round(static_cast<float>(1 + (800 + at.noise(200)) * std::min(wave * wave, 1.0)));
}
// A corridor `side` pixels wide, which winds from a corner to the middle.
auto spiral(Index side, float wall, Index roughness) {
  return [=](const Site& at) {
    const Index ring = at.ring(side);
    const bool at_gate = at.y / side == ring + 1 && at.x / side == ring;
    return (ring % 2 == 0) != at_gate ? 800 + at.noise(roughness) : wall;
  };
}
// The corridor takes that share of the width on each side.
auto spiral_to_hall(double share) {
  return [=](const Site& at) { return at.ring(1) >= share * at.width ? 800 : spiral(1, 0, 0)(at); };
}
float weak_ring(const Site& at) { return at.ring(1) == at.width / 5 ? 2 : 500; }
// Each has a door in the middle of each wall.
float rooms(const Site& at) {
  const bool is_wall = at.x % 16 == 8 || at.y % 16 == 8;
  return is_wall && at.x % 16 != 0 && at.y % 16 != 0 ? 0 : rough(at);
}

std::vector<Scene> scenes() {
  return {{"noise", noise, flat(30)},
          {"noise, strong edges", noise, flat(120)},
          {"noise, huge gamma", noise, flat(1e6), Outline::small},
          {"noise, gamma beyond 32 bits", noise, flat(1e9), Outline::small},
          {"noise in a maze", noise, maze},
          {"noise in a spiral", noise, spiral(1, 0, 0)},
          {"noise in a strip", noise, flat(1e4), Outline::wide},
          {"noise in a tall strip", noise, flat(1e4), Outline::tall},
          {"faint halves", halves, flat(200)},
          {"faint halves, huge gamma", halves, flat(1e6), Outline::small},
          {"faint costs in a spiral", spiral_slope, spiral(1, 0, 0)},
          {"halves across a spiral", plain_halves, spiral(1, 0, 300)},
          {"specks in a strip", seeds_and_specks, flat(500), Outline::wide},
          {"two seeds", two_seeds, flat(500)},
          {"two seeds, rough", two_seeds, rough},
          {"a seed and a rim", seed_and_rim, rough},
          {"a seed and a rim, swapped", swapped(seed_and_rim), rough},
          {"scattered seeds", scattered_seeds, rough},
          {"seeds round a weak ring", rim_and_middle, weak_ring},
          {"seeds in rooms", seeds_at_ends, rooms},
          {"seeds at the ends", seeds_at_ends, flat(500)},
          {"seeds at the ends, rough", seeds_at_ends, rough},
          {"seeds in a maze", seeds_at_ends, maze},
          {"seeds round valleys", rim_and_middle, valleys},
          {"seeds in a wide strip", seeds_at_ends, flat(500), Outline::wide},
          {"seeds in a tall strip", seeds_at_ends, flat(500), Outline::tall},
          {"seeds in a rough strip", seeds_at_ends, rough, Outline::wide},
          {"seeds in a spiral", spiral_ends, spiral(1, 0, 0)},
          {"seeds in a rough spiral", spiral_ends, spiral(1, 0, 500)},
          {"seeds in a broad spiral", spiral_ends, spiral(8, 0, 500)},
          {"seeds in a hall and a spiral", spiral_ends, spiral_to_hall(0.25)},
          {"seeds in a great hall", spiral_ends, spiral_to_hall(0.1)},
          {"seeds in a great hall, swapped", swapped(spiral_ends), spiral_to_hall(0.1)},
          {"seeds in a leaky spiral", spiral_ends, spiral(4, 1, 100)}};
}

Grid grid_of(Outline outline, Index side, int edges) {
  if (outline == Outline::small && edges > 2) side /= 4;
  const bool volume = edges == 3;
  const Index length = side * side / 4;
  const Index depth = volume ? 2 : 1;
  const auto edge = static_cast<Index>(std::cbrt(side * side));
  if (outline == Outline::wide) return Grid::volume(length, 4 / depth, depth);
  if (outline == Outline::tall) return Grid::volume(4 / depth, length, depth);
  return volume ? Grid::volume(edge, edge, edge) : Grid::picture(side, side);
}

std::pair<Unary, Pairwise> terms_of(const Scene& scene, Index side, int edges, Context& context) {
  const Grid grid = grid_of(scene.outline, side, edges);
  Random random(edges);
  Unary unary(grid, 2, context);
  Planes<float> ground(grid, context);
  for (Index row = 0; row < grid.rows(); ++row) {
    for (Index x = 0; x < grid.width(); ++x) {
      const bool in_middle = row / grid.height() == grid.depth() / 2;
      const Site at{x, row % grid.height(), grid.width(), grid.height(), in_middle, random};
      unary.at(x, row, 0) = 0;
      unary.at(x, row, 1) = scene.supply(at);
      ground.at(x, row) = scene.ground(at);
    }
  }
  const auto steps = maxflow::stencil(edges);
  Pairwise pairwise(grid, {steps.begin(), steps.end()}, context);
  for (int k = 0; k < edges; ++k) {
    for (Index row = 0; row < grid.rows(); ++row) {
      const Index to_row = std::min(row + steps[k].z * grid.height() + steps[k].y, grid.rows() - 1);
      for (Index x = 0; x < grid.width(); ++x) {
        const Index to_x = std::clamp<Index>(x + steps[k].x, 0, grid.width() - 1);
        pairwise.at(x, row, k) = std::min(ground.at(x, row), ground.at(to_x, to_row));
      }
    }
  }
  return {unary, pairwise};
}

void compare(const Scene& scene, Index side, int edges, Context& context) {
  const auto [unary, pairwise] = terms_of(scene, side, edges, context);
  Race race;
  const Buffer<bool> cut = race.run({in_units({unary, pairwise}, 1, context)}, context)[0];
  double grid = INFINITY;
  for (int attempt = 0; attempt < 3; ++attempt) {
    const Stopwatch watch;
    const Mask mask = maxflow::GridCut().solve(unary, pairwise, context);
    grid = std::min(grid, watch.elapsed());
    if (!std::ranges::equal(cut, maxflow::labelling_of(mask))) {
      throw Error("on ", scene.name, ", the grid's cut is not Boykov-Kolmogorov's.");
    }
  }
  std::cout << concat(R"({"scene": ")", scene.name, R"(", "neighbours": )", 2 * edges,
                      R"(, "grid": )", grid, R"(, "list": )", race.kerf, R"(, "bk": )", race.bk,
                      "}\n")
            << std::flush;
}

}  // namespace
}  // namespace kerf::bench

int main(int count, char** arguments) try {
  if (count < 2) throw kerf::Error("expected the side of the pictures.");
  const std::vector<std::string_view> chosen(arguments + 2, arguments + count);
  kerf::with_threads(1, [&] {
    // kerf's pool keeps its pages from one attempt to the next, so the peer's heap must too.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    kerf::HostCall call;
    kerf::Context context(call);
    for (const kerf::bench::Scene& scene : kerf::bench::scenes()) {
      if (!chosen.empty() && std::ranges::count(chosen, scene.name) == 0) continue;
      for (const int edges : {2, 4, 3}) {
        kerf::bench::compare(scene, std::stoi(arguments[1]), edges, context);
      }
    }
  });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
