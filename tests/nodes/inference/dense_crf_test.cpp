#include "nodes/inference/dense/dense_crf.h"

#include <gtest/gtest.h>
#include <kerf/testing.h>

#include <cmath>

#include "nodes/features/spacing.h"
#include "nodes/inference/dense/appearance_kernel.h"
#include "tests/nodes/expect_error.h"
#include "tests/nodes/plain_grid.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::inference {
namespace {

using Doubles = std::vector<double>;

// Row p holds the weights of the mean at p.
using MeanWeights = std::vector<Doubles>;

template <class Weight>
MeanWeights mean_weights(const Grid& grid, const Weight& weight) {
  MeanWeights rows(grid.size(), Doubles(grid.size()));
  for (Index p = 0; p < grid.size(); ++p) {
    double sum = 0;
    for (Index q = 0; q < grid.size(); ++q) sum += rows[p][q] = weight(p, q);
    for (double& one : rows[p]) one /= sum;
  }
  return rows;
}

MeanWeights appearance_weights(const Planes<float>& colors, double width, double color_width) {
  const Grid& grid = colors.grid();
  const auto sides = features::relative_spacing(grid);
  const Index count = 3 + colors.channels();
  const Doubles values = flat<double>(colors);
  Doubles points;
  for (Index p = 0; p < grid.size(); ++p) {
    for (int a = 0; a < 3; ++a) points.push_back(coordinates(grid, p)[a] * sides[a] / width);
    for (Index c = 3; c < count; ++c)
      points.push_back(values[p * (count - 3) + c - 3] / color_width);
  }
  return mean_weights(grid, [&](Index p, Index q) {
    double square = 0;
    for (Index i = 0; i < count; ++i) {
      square += std::pow(points[p * count + i] - points[q * count + i], 2);
    }
    return std::exp(-square / 2);
  });
}

MeanWeights smoothness_weights(const Grid& grid, double width) {
  const auto sides = features::relative_spacing(grid);
  const std::array last{grid.width() - 1, grid.height() - 1, grid.depth() - 1};
  return mean_weights(grid, [&](Index p, Index q) {
    const auto from = coordinates(grid, p);
    const auto to = coordinates(grid, q);
    double weight = 1;
    for (int a = 0; a < grid.rank(); ++a) {
      const auto bell = [&](Index at) {
        return std::exp(-std::pow((from[a] - at) * sides[a] / width, 2) / 2);
      };
      const bool mirrored = to[a] > 0 && to[a] < last[a];
      weight *= bell(to[a]) + (mirrored ? bell(-to[a]) + bell(2 * last[a] - to[a]) : 0);
    }
    return weight;
  });
}

Doubles plain_mean_field(const Unary& unary, const Planes<float>* colors,
                         const DenseOptions& options, const Doubles& relations) {
  const Index size = unary.grid().size();
  const Index labels = unary.labels();
  MeanWeights pull = smoothness_weights(unary.grid(), options.smoothness_width);
  const MeanWeights like =
      colors ? appearance_weights(*colors, *options.appearance_width, options.color_width)
             : MeanWeights(size, Doubles(size));
  for (Index i = 0; i < size * size; ++i) {
    double& weight = pull[i / size][i % size];
    weight = options.smoothness * weight + options.appearance * like[i / size][i % size];
  }
  Doubles marginals(size * labels);
  for (int round = 0; round <= options.iterations; ++round) {
    Doubles next = flat<double>(unary);
    for (Index p = 0; p < size; ++p) {
      double* costs = &next[p * labels];
      for (Index m = 0; m < labels; ++m) {
        double message = 0;
        for (Index q = 0; q < size; ++q) message += pull[p][q] * marginals[q * labels + m];
        for (Index l = 0; l < labels; ++l) costs[l] += relations[l * labels + m] * message;
      }
      double sum = 0;
      for (Index l = 0; l < labels; ++l) sum += costs[l] = std::exp(-costs[l]);
      for (Index l = 0; l < labels; ++l) costs[l] /= sum;
    }
    marginals = next;
  }
  return marginals;
}

double relative_rms(const Doubles& found, const Doubles& expected) {
  double error = 0;
  double size = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    error += std::pow(found[i] - expected[i], 2);
    size += expected[i] * expected[i];
  }
  return std::sqrt(error / size);
}

class Dense : public testing::Test {
 protected:
  // Slanted stripes of three kinds.
  static int stripe(const Grid& grid, Index p) {
    const auto [x, y, z] = coordinates(grid, p);
    return static_cast<int>((x + y / 2 + z) / 9 % 3);
  }
  template <class Made, class At>
  Made channels_of(const Grid& grid, int channels, const At& at) {
    Made made(grid, channels, context);
    for (Index i = 0; i < grid.size() * channels; ++i) {
      const Index p = i / channels;
      made.at(p % grid.width(), p / grid.width(), i % channels) = at(stripe(grid, p), i % channels);
    }
    return made;
  }
  Features colors(const Grid& grid, int channels) {
    return channels_of<Features>(grid, channels, [&](int kind, Index c) {
      return 25.0 * ((kind + c) % 3) - 20 + 25 * random.uniform();
    });
  }
  Unary costs(const Grid& grid, int labels) {
    return channels_of<Unary>(grid, labels, [&](int kind, Index label) {
      return (kind % labels == label ? 0 : 1.5) + 3 * random.uniform();
    });
  }

  TestContext context{2};
  Random random{1};
};

TEST_F(Dense, TheAppearanceKernelEqualsTheSumOverAllPairs) {
  struct Case {
    Grid grid;
    int channels;
    double width;
  };
  for (const Case& one : {Case{Grid({25, 41}), 3, 3},
                          {Grid({7, 130}), 2, 60},
                          {Grid({40, 20}, {1, 2.5}), 1, 4},
                          {Grid({14, 8, 9}, {2, 1, 1}), 3, 2},
                          {Grid({5, 9, 12}, {30, 1, 1}), 1, 5}}) {
    const Features image = colors(one.grid, one.channels);
    const auto wave = [&](Index p) {  // It dies away, so that tiles are left out.
      const double fading = std::max(0.0, 1 - 2.0 * p / one.grid.size());
      return fading * (1 + std::sin(p / 90.0) * std::cos(p % 41 / 5.0)) / 2;
    };
    const MeanWeights weights = appearance_weights(image, one.width, 10);
    Doubles expected(one.grid.size());
    for (Index p = 0; p < one.grid.size(); ++p) {
      for (Index q = 0; q < one.grid.size(); ++q) expected[p] += weights[p][q] * wave(q);
    }
    on_every_simd_target([&] {
      AppearanceKernel kernel(image, one.width, 10, context);
      auto sums = filled<Planes<float>>(one.grid, context, wave);
      auto totals = filled<Planes<float>>(one.grid, context, [](Index) { return 1; });
      kernel.apply(sums, context);
      kernel.apply(totals, context);
      Doubles means = flat<double>(sums);
      for (Index p = 0; const double total : flat<double>(totals)) means[p++] /= total;
      EXPECT_LT(relative_rms(means, expected), 0.015) << one.grid.size_text();
    });
  }
}

TEST_F(Dense, MarginalsAreThoseOfPlainMeanField) {
  const Doubles potts{0, 1, 1, 0};
  const Doubles uneven{0, 1.5, 0.5, 1.5, 0.2, 1, 0.5, 1, 0};
  const Array lopsided = Array::of(Doubles{0, 2, 0.5, 1, 0.2, 1, 0.5, 1, 0}, {3, 3});
  for (const Grid& grid : {Grid({20, 37}), Grid({7, 9, 11}, {2, 1, 1})}) {
    for (const int channels : {0, 1, 3}) {
      const int labels = channels == 3 && grid.rank() == 2 ? 2 : 3;
      const Unary unary = costs(grid, labels);
      const Features image = colors(grid, std::max(channels, 1));
      const Features* guide = channels > 0 ? &image : nullptr;
      const DenseOptions options{.appearance_width = 8,
                                 .smoothness_width = 1.5,
                                 .relations = labels > 2 ? &lopsided : nullptr};
      const Doubles expected = plain_mean_field(unary, guide, options, labels > 2 ? uneven : potts);
      on_every_simd_target([&] {
        const DenseSolution found = dense_crf(unary, guide, options, context);
        const Doubles marginals = flat<double>(found.marginals);
        EXPECT_LT(relative_rms(marginals, expected), guide ? 0.02 : 0.002) << channels;
        for (const double* at = marginals.data(); const int label : flat(found.labels)) {
          ASSERT_EQ(at[label], *std::max_element(at, at + labels));
          at += labels;
        }
      });
    }
  }
}

TEST_F(Dense, RepeatedChannelsCountAsTheirPrincipalComponents) {
  const Grid grid({20, 37});
  const Features three = colors(grid, 3);
  Features twelve(grid, 12, context);
  for (Index i = 0; i < grid.size() * 12; ++i) {
    twelve.at(i % 37, i / 37 % 20, i / 740) = three.at(i % 37, i / 37 % 20, i / 740 % 3) / 2;
  }
  const Unary unary = costs(grid, 3);
  EXPECT_LT(relative_rms(flat<double>(dense_crf(unary, &twelve, {}, context).marginals),
                         flat<double>(dense_crf(unary, &three, {}, context).marginals)),
            0.02);
}

TEST_F(Dense, TheDefaultWidthGrowsWithALargePicture) {
  for (const auto& [grid, width] :
       {std::pair{Grid({30, 40}), 20}, {Grid({30, 40}, {768, 1}), 40}}) {
    const Unary unary = costs(grid, 2);
    const Features image = colors(grid, 3);
    const DenseSolution stated = dense_crf(unary, &image, {.appearance_width = width}, context);
    EXPECT_LT(relative_rms(flat<double>(dense_crf(unary, &image, {}, context).marginals),
                           flat<double>(stated.marginals)),
              1e-5);
  }
}

TEST_F(Dense, ForbiddenLabelsStayForbidden) {
  const Grid grid({9, 21});
  auto unary = channels_of<Unary>(grid, 3, [](int, Index label) { return label == 1 ? 0 : 9; });
  unary.at(5, 4, 1) = unary.at(5, 4, 0) = HUGE_VALF;
  const Features image = colors(grid, 3);
  const DenseSolution found = dense_crf(unary, &image, {.appearance = 1e6}, context);
  EXPECT_EQ(found.labels.at(5, 4), 2);
  EXPECT_EQ(found.marginals.at(5, 4, 1), 0);
  EXPECT_EQ(found.labels.at(6, 4), 1);
}

TEST_F(Dense, SaysWhatIsWrongWithItsInputs) {
  const Grid grid({4, 6});
  Unary unary = costs(grid, 2);
  Features image = colors(grid, 1);
  const Array apart = Array::of(Doubles{0, HUGE_VAL, 1, 0}, {2, 2});
  EXPECT_ERROR(dense_crf(unary, &image, {.relations = &apart}, context),
               "no pair can be forbidden");
  EXPECT_ERROR(dense_crf(costs(Grid({4, 7}), 2), &image, {}, context), "the same size");
  EXPECT_ERROR(dense_crf(costs(Grid::table(5), 2), nullptr, {}, context), "a picture or a volume");
  image.at(2, 1) = NAN;
  EXPECT_ERROR(dense_crf(unary, &image, {}, context), "pixel 2,1");
  unary.at(3, 2, 0) = unary.at(3, 2, 1) = HUGE_VALF;
  EXPECT_ERROR(dense_crf(unary, nullptr, {}, context), "pixel 3,2");
}

}  // namespace
}  // namespace kerf::inference
