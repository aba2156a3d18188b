#include "nodes/inference/dense/dense_crf.h"

#include <kerf/room.h>

#include <cmath>
#include <memory>

#include "nodes/features/blur.h"
#include "nodes/features/finite.h"
#include "nodes/features/linear.h"
#include "nodes/inference/dense/appearance_kernel.h"
#include "nodes/inference/dense/dense_update.h"

namespace kerf::inference {
namespace {

std::vector<float> symmetric_relations(const Array* relations, Index labels) {
  if (relations == nullptr) return {};
  if (!std::ranges::equal(relations->shape(), Shape{labels, labels})) {
    throw Error("'relations' has the shape ", relations->shape_text(), ", but ", labels,
                " labels need (", labels, ", ", labels, ").");
  }
  const std::vector<double> given = relations->to_vector<double>();
  std::vector<float> table;
  for (Index i = 0; i < labels * labels; ++i) {
    if (!(std::abs(given[i]) <= 1e15)) {
      throw Error("'relations' is ", given[i], " for the labels ", i / labels, " and ", i % labels,
                  ". In a dense CRF all pixels are neighbours, so no pair can be forbidden: give "
                  "a finite number, such as 10.");
    }
    table.push_back(static_cast<float>((given[i] + given[i % labels * labels + i / labels]) / 2));
  }
  return table;
}

Planes<float> at_most_three_channels(const Planes<float>& colors, Context& context) {
  features::require_finite(colors, nullptr, context);
  if (colors.channels() <= 3) return colors;
  return features::project(colors, features::principal_axes(colors, 3, nullptr, context), context);
}

// A classifier's faults, and the objects, are as large a part of a picture at any resolution.
double default_width(const Grid& grid) {
  const auto [x, y, z] = features::relative_spacing(grid);
  const double volume = x * y * z * static_cast<double>(grid.size());
  return std::max(20.0, std::pow(volume, 1.0 / grid.rank()) / 24);
}

// Replaces a label's marginals by  appearance * A + smoothness * S.
class DenseMessages {
 public:
  DenseMessages(const Grid& grid, const Planes<float>* colors, const DenseOptions& options,
                Context& context)
      : appearance_(colors != nullptr ? static_cast<float>(options.appearance) : 0),
        smoothness_(static_cast<float>(options.smoothness)),
        blur_(grid, features::in_pixels(options.smoothness_width, grid), nullptr, context) {
    if (colors != nullptr && appearance_ > 0) {
      kernel_ = std::make_unique<AppearanceKernel>(
          at_most_three_channels(*colors, context),
          options.appearance_width.value_or(default_width(grid)), options.color_width, context);
      Planes<float>& ones = totals_.emplace(grid, context);
      context.for_rows(grid, [&](Index row) { std::fill_n(ones.row(row), ones.pitch(), 1.0F); });
      kernel_->apply(ones, context);
    }
    if (smoothness_ > 0) smooth_.emplace(grid, context);
  }

  // That of the messages of all labels.
  float total() const { return appearance_ + smoothness_; }

  void pass(Planes<float> plane, Context& context) {
    if (smooth_) blur_.apply(plane, *smooth_, context);
    if (kernel_) kernel_->apply(plane, context);
    for_strips(plane.grid(), context, [&](Strip strip) {
      mix_messages(appearance_, totals_ ? strip.of(*totals_) : nullptr, smoothness_,
                   smooth_ ? strip.of(*smooth_) : nullptr, strip.size, strip.of(plane));
    });
  }

 private:
  float appearance_;
  float smoothness_;
  features::Blur blur_;
  std::unique_ptr<AppearanceKernel> kernel_;
  std::optional<Planes<float>> totals_;
  std::optional<Planes<float>> smooth_;
};

}  // namespace

DenseSolution dense_crf(const Unary& unary, const Planes<float>* features,
                        const DenseOptions& options, Context& context) {
  const Grid& grid = unary.grid();
  if (features != nullptr) require_same_shape(features->grid(), "features", grid, "unary");
  if (grid.rank() == 1) {
    throw Error("'unary' is a table of ", grid.size_text(), ", but a dense CRF needs a picture or ",
                "a volume. For a general graph, use inference.solve.");
  }
  require_room_for_floats(3, "a dense CRF", grid, unary.labels());  // Costs, beliefs and messages.
  const std::vector<float> relations = symmetric_relations(options.relations, unary.labels());
  const int iterations = grid.size() > 0 && unary.labels() > 1 ? options.iterations : 0;
  std::optional<DenseMessages> messages;
  if (iterations > 0) messages.emplace(grid, features, options, context);

  DenseSolution solution{Labels(grid, context), Planes<float>(grid, unary.labels(), context)};
  Planes<float>& state = solution.marginals;
  const auto soften = [&](const Planes<float>& costs, Strip strip, bool last) {
    const Index x = costs_to_marginals(costs, strip, state, last ? &solution.labels : nullptr);
    if (x < 0) return;
    throw Error(features::place(grid, strip.row, strip.x + x),
                " has a cost of NaN, or its least cost is not finite.");
  };
  for_strips(grid, context, [&](Strip strip) { soften(unary, strip, iterations == 0); });
  for (int round = 1; round <= iterations; ++round) {
    // Label 0 is usually the background, whose message would take the longest.
    for (int label = 1; label < unary.labels(); ++label) {
      messages->pass(features::plane_of(state, label, context), context);
    }
    for_strips(grid, context, [&](Strip strip) {
      messages_to_costs(unary, relations, messages->total(), strip, state);
      soften(state, strip, round == iterations);
    });
    context.progress(static_cast<double>(round) / iterations);
  }
  return solution;
}

}  // namespace kerf::inference
