#include "nodes/select/tools/scissors.h"

#include <queue>

#include "tests/nodes/plain_grid.h"
#include "tests/nodes/random_features.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::select {
namespace {

// Waves, some noise, and a flat part in which paths tie.
Features wavy_picture(const Grid& grid, int channels, Context& context) {
  Random random(7);
  return filled<Features>(grid, channels, context, [&](Index x, Index y, int c) {
    if (x < grid.width() / 4) return 90.0;
    return std::round(128 + 90 * std::tanh(4 * std::sin(0.1 * x + c) * std::cos(0.13 * y)) +
                      4 * normal(random));
  });
}

// The formula of the manual, in steps over flat ground.
class PlainLinks {
 public:
  explicit PlainLinks(const Features& image) : image_(image) {}

  double half(Index x, Index y, Place step) const {
    int best = 0;
    const auto size = [&](int c) { return std::hypot(slope(x, y, 1, 0, c), slope(x, y, 0, 1, c)); };
    for (int c = 1; c < image_.channels(); ++c) best = size(c) > size(best) ? c : best;
    const double g = size(best);
    const double own = bend(x, y, best);
    const auto beside = {bend(x - 1, y, best), bend(x + 1, y, best), bend(x, y - 1, best),
                         bend(x, y + 1, best), own};
    const double opposite = std::min(-std::min(beside), std::max(beside));
    const double length = std::hypot(step.x, step.row);
    const double across =
        std::abs(step.x * slope(x, y, 1, 0, best) + step.row * slope(x, y, 0, 1, best)) / length;
    const double f_z = opposite > 0 && opposite >= std::abs(own) ? 2 / (g + 2) : 1;
    const double sum = 0.43 * f_z + 0.43 * 8 / (g + 8) + 0.14 * (across + 2) / (g + 2);
    return length * (0.045 + 0.955 * sum) / 2;
  }

 private:
  double smooth(Index x, Index y, int c) const {
    double sum = 0;
    for (int i = 0; i < 9; ++i) {
      sum += (i % 3 == 1 ? 2.0 : 1.0) * (i / 3 == 1 ? 2 : 1) *
             image_.at(std::clamp<Index>(x + i % 3 - 1, 0, image_.grid().width() - 1),
                       std::clamp<Index>(y + i / 3 - 1, 0, image_.grid().height() - 1), c);
    }
    return sum / 16;
  }
  double slope(Index x, Index y, Index dx, Index dy, int c) const {
    double sum = 0;
    for (Index i = -1; i <= 1; ++i) {
      sum += (i == 0 ? 2 : 1) * (smooth(x + dx + i * dy, y + dy + i * dx, c) -
                                 smooth(x - dx + i * dy, y - dy + i * dx, c));
    }
    return sum / 8;
  }
  double bend(Index x, Index y, int c) const {
    return smooth(x - 1, y, c) + smooth(x + 1, y, c) + smooth(x, y - 1, c) + smooth(x, y + 1, c) -
           4 * smooth(x, y, c);
  }

  const Features& image_;
};

int link_between(const LinkCosts& costs, Place a, Place b) {
  const Place step{std::max(a, b).x - std::min(a, b).x, std::max(a, b).row - std::min(a, b).row};
  const int axis = step.row == 0 ? 0 : step.x == 0 ? 1 : step.row > 0 ? 2 : 3;
  EXPECT_EQ(std::max(step.x, std::abs(step.row)), 1);
  return costs.halves()[costs.number(a)][axis] + costs.halves()[costs.number(b)][axis];
}

Flat plain_dijkstra(const LinkCosts& costs, Place source) {
  const Index width = costs.grid().width();
  Flat reached(costs.grid().size(), -1);
  std::priority_queue<std::pair<int, Index>> open;
  for (open.emplace(0, source.row * width + source.x); !open.empty();) {
    const auto [minus_cost, p] = open.top();
    open.pop();
    if (reached[p] >= 0) continue;
    reached[p] = -minus_cost;
    for (const Index q : neighbours_of(costs.grid(), p, true)) {
      open.emplace(minus_cost - link_between(costs, {p % width, p / width}, {q % width, q / width}),
                   q);
    }
  }
  return reached;
}

TEST(Scissors, LinksCostWhatTheFormulaSays) {
  TestContext context(2);
  for (const int channels : {1, 3}) {
    const Features image = wavy_picture(Grid::picture(130, 37), channels, context);
    std::vector<double> expected;
    for_pixels(image.grid(), [&](Index x, Index y) {
      for (const Place axis : LinkCosts::axes)
        expected.push_back(PlainLinks(image).half(x, y, axis));
    });
    on_every_simd_target([&] {
      LinkCosts costs(image, {}, context);
      costs.cover(0, 37, context);
      auto next = expected.begin();
      for_pixels(image.grid(), [&](Index x, Index y) {
        for (const int half : costs.halves()[costs.number({x, y})]) {
          ASSERT_NEAR(half, 360 * *next++, 0.7) << x << "," << y;
        }
      });
    });
  }
}

TEST(Scissors, MapsAndPathsAreThoseOfAPlainDijkstra) {
  TestContext context;
  for (const Grid& grid :
       {Grid::picture(1, 1), Grid::picture(1, 40), Grid::picture(40, 1), Grid::picture(60, 140)}) {
    LinkCosts costs(wavy_picture(grid, 3, context), {}, context);
    const Place source{grid.width() / 2, grid.height() / 2};
    const auto distances = flat<float>(PathMap(costs, context).distances(source, context));
    const Flat expected = plain_dijkstra(costs, source);
    PathMap map(costs, context);
    for (Index p = 0; p < grid.size(); ++p) {
      ASSERT_EQ(std::lround(360 * distances[p]), expected[p]);
      if (p % 13 != 0) continue;
      const Place target{p % grid.width(), p / grid.width()};
      const Path path = map.path(source, target, context);
      int cost = 0;
      for (std::size_t i = 1; i < path.size(); ++i)
        cost += link_between(costs, path[i - 1], path[i]);
      ASSERT_EQ(cost, expected[p]);
      ASSERT_TRUE(path.front() == source && path.back() == target);
    }
  }
}

TEST(Scissors, AKeptNodeAnswersAsAFreshOneDoes) {
  TestContext kept(2);
  const Grid grid = Grid::picture(90, 200);
  const std::array images{to_value(wavy_picture(grid, 3, kept)),
                          to_value(wavy_picture(grid, 1, kept))};
  Random random(3);
  Points points{2, {45, 100}};
  for (int call = 0; call < 60; ++call) {
    const double move = random.uniform();  // Add a point, move the last, or take one back.
    const int dropped = move < 0.3 ? 0 : move < 0.9 ? 1 : 2;
    points.coordinates.resize(2 * std::max<Index>(points.size() - dropped, call % 25 == 0 ? 0 : 1));
    points.coordinates.push_back(90 * random.uniform());
    points.coordinates.push_back(200 * random.uniform());
    const std::vector<TestContext::Input> inputs{{"image", images[call / 40]},
                                                 {"points", points},
                                                 {"closed", call % 3 == 0},
                                                 {"white", call < 50 ? 255.0 : 2000.0}};
    ASSERT_TRUE(same_contents(kept.run("scissors", inputs).record,
                              TestContext().run("scissors", inputs).record));
  }
}

TEST(Scissors, GoesStraightOverFlatGround) {
  TestContext context;
  Scissors scissors(filled<Features>(Grid::picture(91, 31), 1, context, [](auto...) { return 9; }),
                    {}, context);
  for (const Place place : scissors.through(Path{{0, 0}, {90, 30}}, context)) {
    EXPECT_LE(std::abs(3 * place.row - place.x), 1);
  }
}

TEST(Scissors, CutsOutADiscAtAnyDepthAndByAlphaAlone) {
  TestContext context;
  const Grid grid = Grid::picture(80, 80);
  const auto inside = [](Index x, Index y) { return std::hypot(x - 40, y - 40) < 30; };
  const auto disc = [&]<class T>(T white, int channels) {
    return filled<Planes<T>>(grid, channels, context, [&](Index x, Index y, int c) {
      return c + 1 < channels || inside(x, y) ? white : T{0};
    });
  };
  for (const Image& image :
       {Image(disc(std::uint8_t{40}, 1)), Image(disc(std::uint16_t{4000}, 3)), Image(disc(0.5F, 5)),
        Image(disc(std::uint8_t{255}, 4), true), Image(disc(1.0F, 2), true)}) {
    const Points points{2, {40, 11, 65, 55, 15, 55}};
    const auto mask =
        context.run("scissors", {{"image", image}, {"points", points}}).get<Mask>("mask");
    for_pixels(grid, [&](Index x, Index y) {
      if (std::abs(std::hypot(x - 40, y - 40) - 30) < 1.5) return;
      ASSERT_EQ(mask.at(x, y), inside(x, y)) << x << "," << y << " of " << image.channels();
    });
  }
}

TEST(Scissors, EnclosesBothLoopsOfAFigureOfEight) {
  TestContext context;
  const Path eight{{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}, {4, 3}, {4, 2}, {4, 1}, {4, 0},
                   {3, 1}, {2, 2}, {1, 3}, {0, 4}, {0, 3}, {0, 2}, {0, 1}, {0, 0}};
  const Grid grid = Grid::picture(6, 5);
  const Mask mask = enclosed(eight, grid, context);
  for_pixels(grid, [&](Index x, Index y) {
    EXPECT_EQ(mask.at(x, y), x < 5 && std::abs(x - 2) >= std::abs(y - 2)) << x << "," << y;
  });
}

}  // namespace
}  // namespace kerf::select
