#include "nodes/select/prior/prior.h"

#include "nodes/features/resample.h"
#include "tests/nodes/select/figures.h"

namespace kerf::select {
namespace {

// Each channel has one number on the background and another on the body.
Image prior_of(const std::vector<std::array<float, 2>>& numbers, bool alpha, Context& context) {
  const Mask body = drawn(in_body, Grid::picture(240, 160), context);
  const auto number = [&](Index x, Index y, int c) { return numbers[c][body.at(x, y) ? 1 : 0]; };
  return Image(filled<Features>(body.grid(), static_cast<int>(numbers.size()), context, number),
               alpha);
}

TEST(Prior, IsReadInAnyOfItsForms) {
  TestContext context;
  const std::vector<Image> forms{prior_of({{0, 255}}, false, context),
                                 prior_of({{0, 15}}, false, context),
                                 prior_of({{0, 65535}}, false, context),
                                 prior_of({{0.3F, 0.7F}}, false, context),
                                 prior_of({{0.01F, 0.4F}}, false, context),
                                 prior_of({{-6, 6}}, false, context),
                                 prior_of({{-12, 267}}, false, context),
                                 prior_of({{0.9F, 0.1F}, {0.1F, 0.9F}}, false, context),
                                 prior_of({{0, 0}, {0, 128}, {0, 0}}, false, context),
                                 prior_of({{250, 9}, {0, 255}}, true, context),
                                 prior_of({{0, 255}, {255, 255}}, true, context)};
  for (const Image& form : forms) {
    const Prior read = read_prior(form, scene(), nullptr, 10000, context);
    EXPECT_LT(wrong_pixels(features::resample(read.guess, scene(), context), in_body, context), 450)
        << &form - forms.data();
  }
}

TEST(Prior, MustShowAnObjectAndABackground) {
  TestContext context;
  const Box corner{{400, 0, 80, 80}};
  const auto read = [&](const std::vector<std::array<float, 2>>& numbers, const Box* box) {
    return read_prior(prior_of(numbers, false, context), scene(), box, 10000, context);
  };
  EXPECT_ERROR(read({{0, 0}}, nullptr), "shows no object.");
  EXPECT_ERROR(read({{-5, -2}}, nullptr), "shows no object.");
  EXPECT_ERROR(read({{0, 1}}, &corner), "shows no object in the box");
  EXPECT_ERROR(read({{128, 128}}, nullptr), "shows no background.");
  EXPECT_ERROR(read({5, {0, 1}}, nullptr), "has 5 channels");
}

TEST(Prior, CostsChangeSignOnTheOutlineOfAnEvenlySmallerCut) {
  TestContext context;
  const auto probability = filled<Features>(
      scene(), 1, context, [](Index x, Index y, int) { return in_body(x + 0.5, y + 0.5); });
  const Mask cut =
      drawn([](double x, double y) { return std::hypot(x - 150, y - 160) < 74; }, scene(), context);
  const auto favours = [&](const Mask* mask, Index x) {
    const Unary costs = prior_costs(probability, mask, context);
    return costs.at(x, 160, 0) - costs.at(x, 160, 1);
  };
  EXPECT_GT(favours(nullptr, 228), 0);
  EXPECT_LT(favours(nullptr, 231), 0);
  EXPECT_GT(favours(&cut, 222), 3 * favours(nullptr, 228));
  EXPECT_LT(favours(&cut, 225), 3 * favours(nullptr, 231));
}

}  // namespace
}  // namespace kerf::select
