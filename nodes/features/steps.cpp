#include "nodes/features/steps.h"

#include "nodes/features/blur.h"
#include "nodes/features/channels.h"
#include "nodes/features/color.h"
#include "nodes/features/gradient.h"
#include "nodes/features/resample.h"
#include "nodes/features/texture.h"

namespace kerf::features {
namespace {

std::vector<double> numbers_in(const Value& step, const char* name) {
  return Array(step[name]).to_vector<double>();
}

Features resample_under(const Features& features, const Grid& to, const Mask* mask,
                        Context& context) {
  if (mask == nullptr || to.size() == 0) return resample(features, to, context);
  const Grid& from = features.grid();
  const Index reach = 1 + std::max({from.width() / to.width(), from.height() / to.height(),
                                    from.depth() / to.depth()});
  return resample(continued(features, *mask, static_cast<double>(reach), context), to, context);
}

Features run_step(const Value& step, const Features& in, const Mask* mask, Context& context) {
  const std::string_view name = step.type();
  if (name == "smooth") return gaussian_blur(in, number(step["sigma"]), mask, context);
  if (name == "gradient") {
    const auto gradient =
        number<bool>(step["components"]) ? gradient_components : gradient_magnitude;
    return gradient(in, {number(step["sigma"]), mask}, context);
  }
  if (name == "responses") return texture_responses(in, mask, context);
  if (name == "texture") return texture_energy(in, number(step["window"]), mask, context);
  if (name == "position") {
    const std::array parts{in, positions(in.grid(), number(step["extent"]), context)};
    return stack(parts, std::array{1.0, 1.0}, context);
  }
  if (name == "standardize") {
    return standardize(in, {numbers_in(step, "means"), numbers_in(step, "deviations")}, context);
  }
  if (name == "pca") {
    return project(in, {numbers_in(step, "means"), numbers_in(step, "axes")}, context);
  }
  if (name == "resample") {
    const Value most = step.find("max_pixels");
    const Grid grid = scaled_grid(in.grid(), number(step["scale"]),
                                  most ? std::optional(number<Index>(most)) : std::nullopt);
    return resample_under(in, grid, mask, context);
  }
  throw Error("the model's recipe has a step '", name, "', which this kerf does not know.");
}

ColorOptions color_options(const Recipe& recipe, const Image& image, const ReplayOptions& given,
                           Context& context) {
  ColorOptions options{space_named(recipe.space),
                       given.white ? Levels{0, *given.white} : recipe.levels_for(image),
                       given.mask};
  if (given.white || !options.levels) return options;
  options.blacks = recipe.blacks;
  if (image.grid().rank() == 1) return options;
  options.bounds =
      given.bounds ? *given.bounds : common_scale({&image, 1}, given.mask, false, context).bounds;
  return options;
}

// Whether each step after the first gives the same before interpolation as after it.
bool suits_cells(const Recipe& recipe) {
  return std::all_of(recipe.steps.begin() + 1, recipe.steps.end(), [](const Value& step) {
    return step.type() == "standardize" || step.type() == "pca" || step.type() == "position";
  });
}

}  // namespace

Value smooth_step(double sigma) { return Value::record("smooth", {{"sigma", to_value(sigma)}}); }

Value gradient_step(double sigma, bool components) {
  return Value::record("gradient",
                       {{"sigma", to_value(sigma)}, {"components", to_value(components)}});
}

Value responses_step() { return Value::record("responses", {}); }

Value texture_step(double window) {
  return Value::record("texture", {{"window", to_value(window)}});
}

Value position_step(double extent) {
  return Value::record("position", {{"extent", to_value(extent)}});
}

Value standardize_step(const Standardizing& learned) {
  return Value::record("standardize", {{"means", Array::of(learned.means).value()},
                                       {"deviations", Array::of(learned.deviations).value()}});
}

Value pca_step(const Projection& learned) {
  const Index channels = std::ssize(learned.means);
  const Array axes = Array::of(learned.axes, {std::ssize(learned.axes) / channels, channels});
  return Value::record("pca",
                       {{"means", Array::of(learned.means).value()}, {"axes", axes.value()}});
}

Value resample_step(double scale, std::optional<Index> max_pixels) {
  return Value::record("resample", {{"scale", to_value(scale)},
                                    {"max_pixels", max_pixels ? to_value(*max_pixels) : Value()}});
}

Value with_step(const Value& recipe, const Value& step) {
  std::optional<Recipe> longer = Recipe::read(recipe);
  if (!longer) return {};
  longer->steps.push_back(step);
  return longer->value();
}

Features apply_step(const Value& step, const Features& features, const Mask* mask,
                    Context& context) {
  Features out = run_step(step, features, mask, context);
  out.recipe = with_step(features.recipe, step);
  return out;
}

Features resample_like(const Features& features, const Grid& grid, const Mask* mask,
                       Context& context) {
  Features out = resample_under(features, grid, mask, context);
  out.recipe = with_step(features.recipe, Value::record("resample", {}));
  return out;
}

Features stack_parts(std::span<const Features> parts, std::span<const double> weights,
                     Context& context) {
  Features out = stack(parts, weights, context);
  std::vector<Value> others;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (!parts[i].recipe || parts[i].grid().name("") != out.grid().name("")) return out;
    others.push_back(
        Value::record("part", {{"weight", to_value(weights[i])}, {"recipe", parts[i].recipe}}));
  }
  out.recipe = with_step(parts[0].recipe, Value::record("stack", {{"weight", to_value(weights[0])},
                                                                  {"with", Value::list(others)}}));
  return out;
}

Features replay(const Recipe& recipe, const Image& image, const ReplayOptions& options,
                Context& context) {
  if (recipe.channels > 0 && recipe.channels != image.colors()) {
    throw Error("the model was learned from ", recipe.channels,
                recipe.channels == 1 ? " channel" : " channels", ", but ",
                image.grid().name("this image"), " has ", image.colors(),
                ". Learn a model from images like this one.");
  }
  const Mask* mask = options.mask;
  Features features = color(image, color_options(recipe, image, options, context), context);
  const bool is_large =
      mask == nullptr && options.max_pixels && image.grid().size() > *options.max_pixels;
  std::optional<Mask> resampled;
  for (const Value& step : recipe.steps) {
    const Mask* here = mask;
    if (mask != nullptr && !mask->grid().same_shape(features.grid())) {
      here = &resampled.emplace(resample(*mask, features.grid(), context));
    }
    if (step.type() == "stack") {
      std::vector<Features> parts{features};
      std::vector<double> weights{number(step["weight"])};
      for (const Value& part : from_value<std::vector<Value>>(step["with"], context)) {
        const std::optional<Recipe> own = Recipe::of_model(part);
        if (!own) throw Error("a part that the model's recipe stacks has no recipe of its own.");
        parts.push_back(replay(*own, image, {options.white, mask}, context));
        weights.push_back(number(part["weight"]));
      }
      features = stack_parts(parts, weights, context);
    } else if (step.type() == "texture" && is_large && suits_cells(recipe)) {
      const Value longer = with_step(features.recipe, step);
      features = texture_cells(features, number(step["window"]), nullptr, context);
      features.recipe = longer;
    } else if (step.type() == "resample" && step.size() == 0) {
      features = resample_like(features, image.grid(), here, context);
    } else {
      features = apply_step(step, features, here, context);
    }
  }
  return features;
}

}  // namespace kerf::features
