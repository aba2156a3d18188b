#include "nodes/clustering/model.h"

#include <cmath>
#include <numeric>
#include <set>

#include "nodes/clustering/kmeans/nearest.h"
#include "nodes/clustering/sums.h"
#include "nodes/features/constant.h"
#include "nodes/features/finite.h"
#include "nodes/features/recipe.h"
#include "nodes/features/units.h"

namespace kerf::clustering {
namespace {

// A centre's brightness is its dot product with this.
std::vector<double> towards_light(const Model& model) {
  const auto recipe = features::Recipe::read(model.recipe);
  if (!recipe || recipe->channels > model.channels) return {1};
  if (recipe->space == "hexcone" && recipe->channels == 3) return {0, 0, 1};
  if (recipe->space != "rgb") return {1};
  return recipe->channels == 3 ? std::vector{0.299, 0.587, 0.114}
                               : std::vector(std::max(recipe->channels, 1), 1.0);
}

// Calls `visit(x, seed)` for the strip's marked pixels under the mask.
template <class Visit>
void for_marks(const Seeds& seeds, const Mask* mask, Strip strip, const Visit& visit) {
  const std::int32_t* marks = strip.of(seeds);
  for (Index x = 0; x < strip.size; ++x) {
    if (marks[x] != 0 && (mask == nullptr || strip.of(*mask)[x])) visit(x, marks[x]);
  }
}

void obey_seeds(const Model& model, const Seeds& seeds, const Mask* mask, Labels& labels,
                Context& context) {
  std::vector<Index> numbers = model.seeds;
  if (numbers.empty()) {
    numbers.resize(model.size());
    std::iota(numbers.begin(), numbers.end(), 1);
  }
  for_strips(seeds.grid(), context, [&](Strip strip) {
    for_marks(seeds, mask, strip, [&](Index x, Index seed) {
      const auto found = std::lower_bound(numbers.begin(), numbers.end(), seed);
      if (found == numbers.end() || *found != seed) {
        throw Error(features::place(seeds.grid(), strip.row, strip.x + x), " has the seed ", seed,
                    ", but none of the model's ", model.size(), " clusters is for it.");
      }
      strip.of(labels)[x] = static_cast<std::int32_t>(found - numbers.begin());
    });
  });
}

}  // namespace

Array Model::stated_centers() const {
  return Array::of(features::to_file_units({centers.begin(), centers.end()}, channels, recipe),
                   {size(), channels});
}

Model Model::from(const Value& value, Context& /*context*/) {
  const Array stated(value["centers"]);
  if (stated.rank() != 2 || stated.shape()[1] < 1) {
    throw Error("a model's centers have the shape (k, channels), not ", stated.shape_text(), ".");
  }
  Model model{static_cast<int>(stated.shape()[1]), {}, value.find("recipe")};
  for (const double number :
       features::from_file_units(stated.to_vector<double>(), model.channels, model.recipe)) {
    if (!(std::abs(number) <= 1e15)) throw Error("a model's centers must be finite numbers.");
    model.centers.push_back(static_cast<float>(number));
  }
  if (!value.find("seeds")) return model;
  model.seeds = Array(value["seeds"]).to_vector<Index>();
  if (std::ssize(model.seeds) != model.size() ||
      !std::is_sorted(model.seeds.begin(), model.seeds.end())) {
    throw Error("a model's seeds must ascend, with one for each of its centers.");
  }
  return model;
}

Value Model::value() const {
  return Value::record(type.name, {{"centers", stated_centers().value()},
                                   {"seeds", seeds.empty() ? Value() : Array::of(seeds).value()},
                                   {"recipe", recipe}});
}

std::vector<std::int32_t> sort_centers(Model& model) {
  const std::vector<double> direction = towards_light(model);
  const std::vector<double> stated = model.stated_centers().to_vector<double>();
  std::vector<std::pair<double, Index>> order;
  for (Index i = 0; i < model.size(); ++i) {
    const double* center = &stated[i * model.channels];
    order.emplace_back(std::inner_product(direction.begin(), direction.end(), center, 0.0), i);
  }
  std::sort(order.begin(), order.end());
  const std::vector<float> unsorted = model.centers;
  std::vector<std::int32_t> places(order.size());
  for (Index place = 0; place < model.size(); ++place) {
    const Index from = order[place].second;
    std::copy_n(&unsorted[from * model.channels], model.channels,
                &model.centers[place * model.channels]);
    places[from] = static_cast<std::int32_t>(place);
  }
  return places;
}

Model model_from_seeds(const Features& samples, const Seeds& seeds, const Mask* mask,
                       Context& context) {
  const Grid& grid = samples.grid();
  require_same_shape(seeds.grid(), "seeds", grid, "samples");
  features::require_finite(samples, mask, context);
  std::set<Index> numbers;
  const Strips strips(grid);
  for (Index i = 0; i < strips.size(); ++i) {
    for_marks(seeds, mask, strips[i], [&](Index /*x*/, Index seed) { numbers.insert(seed); });
  }
  if (numbers.empty()) {
    throw Error("'seeds' marks no pixel", mask != nullptr ? " under the mask" : "",
                ". Paint some of each class with a number from 1 up.");
  }
  Model model{samples.channels(), {}, samples.recipe, {numbers.begin(), numbers.end()}};
  Labels labels(grid, context);
  features::set_all(labels, -1, context);
  obey_seeds(model, seeds, mask, labels, context);
  model.centers = sum_by_label(Weighted(samples), labels, std::ssize(numbers), context).means();
  return model;
}

Labels apply_model(const Model& model, const Features& samples, const Seeds* seeds,
                   const Mask* mask, Context& context) {
  if (model.channels != samples.channels()) {
    throw Error("the model is for features of ", model.channels, " channels, but these have ",
                samples.channels(), ". Give the model to features.describe as well.");
  }
  if (seeds != nullptr) require_same_shape(seeds->grid(), "seeds", samples.grid(), "samples");
  Labels labels = assign(samples, model.centers, mask, context);
  if (seeds != nullptr) obey_seeds(model, *seeds, mask, labels, context);
  return labels;
}

}  // namespace kerf::clustering
