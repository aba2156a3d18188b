#include "nodes/refine/flatten/flatten.h"

#include <gtest/gtest.h>
#include <kerf/testing.h>

#include <algorithm>
#include <cmath>

#include "nodes/features/spacing.h"
#include "nodes/refine/flatten/opening.h"
#include "tests/nodes/expect_error.h"
#include "tests/nodes/plain_grid.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::refine {
namespace {

class Flattening : public testing::Test {
 protected:
  TestContext context{2};
  Random random{1};
};

// Minus the least value in the box around each pixel, of those within the mask.
std::vector<float> minus_erosion(const Grid& grid, const std::vector<float>& values,
                                 const Flat& inside, double radius) {
  const std::array<double, 3> sides = features::relative_spacing(grid);
  std::vector<float> result(grid.size(), -HUGE_VALF);
  for (Index p = 0; p < grid.size(); ++p) {
    for (Index q = 0; q < grid.size(); ++q) {
      bool near = inside[p] != 0 && inside[q] != 0;
      for (int a = 0; a < 3 && near; ++a) {
        near = std::abs(coordinates(grid, p)[a] - coordinates(grid, q)[a]) <=
               std::ceil(radius / sides[a]);
      }
      if (near) result[p] = std::max(result[p], -values[q]);
    }
  }
  return result;
}

TEST_F(Flattening, TheOpeningEqualsBruteForce) {
  for (const Grid& grid : {Grid({21, 35}), Grid({5, 8, 16}, {2, 1, 1}), Grid::table(70)}) {
    const auto plane =
        filled<Planes<float>>(grid, context, [&](Index) { return random.uniform(); });
    const auto mask = filled<Mask>(grid, context, [&](Index) { return random.below(9) > 0; });
    const Flat inside = flat(mask);
    for (const double radius : {1, 3, 12}) {
      const auto opened = minus_erosion(
          grid, minus_erosion(grid, flat<float>(plane), inside, radius), inside, radius);
      on_every_simd_target([&] {
        const auto found = flat<float>(minus_opening(plane, 1, radius, &mask, context));
        for (Index p = 0; p < grid.size(); ++p) {
          ASSERT_TRUE(inside[p] == 0 || found[p] == -opened[p]) << p;
        }
      });
    }
  }
}

// Balls 90 above or below a light that spans 130, on a lattice of the given period.
struct LitScene {
  bool in_ball(Index p) const {
    double square = 0;
    for (int a = 0; a < grid.rank(); ++a) {
      const double at = coordinates(grid, p)[a] * features::relative_spacing(grid)[a];
      square += std::pow(std::fmod(at, period) - period / 2, 2);
    }
    return square < radius * radius;
  }
  double light(Index p) const {
    const auto [x, y, z] = coordinates(grid, p);
    return 60 + 80.0 * x / grid.width() + 50 * std::sin(3.0 * y / grid.height());
  }

  Grid grid;
  double period;
  double radius;
};

TEST_F(Flattening, FindsObjectsOfAnySizeUnderUnevenLight) {
  for (const LitScene& scene : {LitScene{Grid({160, 200}), 20, 6},
                                {Grid({120, 120}), 120, 45},
                                {Grid({200, 200}), 200, 7},
                                {Grid({150, 210}), 30, 0},
                                {Grid({20, 60, 60}, {3, 1, 1}), 30, 11}}) {
    const Flat truth =
        flat(filled<Mask>(scene.grid, context, [&](Index p) { return scene.in_ball(p); }));
    for (const auto& [sign, noise] : {std::pair(1, 0), {-1, 30}, {1, 30}}) {
      const auto image =
          filled<Planes<float>>(scene.grid, context, [&, sign = sign, noise = noise](Index p) {
            return scene.light(p) + sign * 90 * truth[p] +
                   noise * (random.uniform() - random.uniform());
          });
      const Flattened found = flatten(image, {}, context);
      Index wrong = 0;
      for (Index p = 0; const float contrast : flat<float>(found.contrast)) {
        wrong += (contrast > found.level) != (truth[p++] != 0);
      }
      EXPECT_LE(wrong, 0.12 * std::ranges::count(truth, 1))
          << "radius " << scene.radius << ", sign " << sign << ", noise " << noise;
    }
  }
}

TEST_F(Flattening, FindsAnObjectBetweenItsSamples) {
  for (const int sign : {1, -1}) {
    const auto image = filled<Planes<float>>(Grid({1000, 1000}), context, [&](Index p) {
      const bool in_square = std::abs(p % 1000 - 404) < 2 && std::abs(p / 1000 - 404) < 2;
      return 128 + 10 * random.uniform() + (in_square ? sign * 60 : 0);
    });
    const Flattened found = flatten(image, {}, context);
    EXPECT_GT(found.contrast.at(404, 404), found.level);
  }
}

TEST_F(Flattening, IsNotFooledByARegularArray) {
  for (const Index period : {8, 12, 16}) {
    for (const Index shift : {0, 1, 2, 3}) {
      const auto in_square = [&](Index p) {
        return std::min((p % 400 + shift) % period, (p / 400 + shift) % period) >= period / 2;
      };
      const auto image = filled<Planes<float>>(Grid({400, 400}), context, [&](Index p) {
        return 30 + 15 * random.uniform() + (in_square(p) ? 150 : 0);
      });
      const Flattened found = flatten(image, {}, context);
      Index wrong = 0;
      for (Index p = 0; const float contrast : flat<float>(found.contrast)) {
        wrong += (contrast > found.level) != in_square(p++);
      }
      EXPECT_LE(wrong, 0.07 * image.grid().size()) << period << " " << shift;
    }
  }
}

TEST_F(Flattening, IgnoresWhatIsOutsideTheMask) {
  const Grid grid({90, 100});
  const auto mask = filled<Mask>(grid, context, [](Index p) { return p % 100 >= 30; });
  const auto image = filled<Planes<float>>(grid, context, [](Index p) {
    const bool in_square = std::abs(p % 100 - 60) < 9 && std::abs(p / 100 - 40) < 9;
    return p % 100 < 30 ? NAN : in_square ? 40 : 200;
  });
  const Flattened found = flatten(image, {.mask = &mask}, context);
  EXPECT_NEAR(found.contrast.at(60, 40), 160, 1);
  EXPECT_NEAR(found.contrast.at(30, 40), 0, 1);
  EXPECT_EQ(found.contrast.at(29, 40), 0);
  EXPECT_ERROR(flatten(image, {}, context), "pixel 0,0 of the image is NaN");
}

}  // namespace
}  // namespace kerf::refine
