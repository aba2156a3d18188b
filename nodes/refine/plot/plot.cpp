#include "nodes/refine/plot/plot.h"

#include <cmath>
#include <map>
#include <numbers>

#include "nodes/features/finite.h"
#include "nodes/features/linear.h"
#include "nodes/features/pool.h"
#include "nodes/features/recipe.h"
#include "nodes/refine/plot/chart.h"

namespace kerf::refine {
namespace {

constexpr Color plain_dots{70, 120, 180};
constexpr Color dark{30, 32, 38};
constexpr Color paper{255, 255, 255};

// That of the label in other pictures, toned down for a light ground.
Color cluster_color(Index label) {
  Color color = label_color(static_cast<std::int32_t>(label + 1));
  const int brightness = (color[0] + 3 * color[1]) / 4;
  for (std::uint8_t& channel : color) channel = 35 + channel * (450 - brightness) / 470;
  return color;
}

// The samples that are shown, as a table.
struct Shown {
  Features table;
  std::vector<Color> colors;
};

Shown choose_samples(const Features& samples, const PlotOptions& options, Context& context) {
  const auto drawn = [&](const Features& features) {
    features::Pool pool({&samples.grid(), 1}, options.mask,
                        samples.channels() > 1 ? 40000 : 400000);
    pool.add(features, context);
    return pool.table();
  };
  Shown shown{drawn(samples), {}};
  const Index count = shown.table.grid().size();
  shown.colors.assign(count, plain_dots);
  const std::optional<features::Recipe> recipe = features::Recipe::read(samples.recipe);
  if (options.labels != nullptr) {
    require_same_shape(options.labels->grid(), "labels", samples.grid(), "samples");
    const Features labels = drawn(Features(*options.labels, context));
    for (Index i = 0; i < count; ++i) shown.colors[i] = cluster_color(std::lround(labels.at(i, 0)));
  } else if (recipe && recipe->space == "rgb" && recipe->steps.empty() && samples.channels() == 3 &&
             samples.grid().rank() > 1) {
    for (Index i = 0; i < 3 * count; ++i) {
      shown.colors[i / 3][i % 3] =
          cast_element<std::uint8_t>(shown.table.at(i / 3, 0, i % 3) * 0.85F);  // White must show.
    }
  }
  return shown;
}

void mark_center(Chart& chart, Spot at, Index label) {
  chart.dot(at, {paper, 16});
  chart.dot(at, {dark, 13});
  chart.dot(at, {cluster_color(label), 9});
}

void draw_curve(Chart& chart, std::span<const Spot> curve, Color color, double width) {
  for (std::uint8_t& channel : color) channel = channel * 2 / 3;
  chart.path(curve, {paper, width + 2, 0.6});
  chart.path(curve, {color, width});
}

// Each component, and then their sum, as a share of the samples in a bin of that width.
void draw_densities(Chart& chart, const Mixture& mixture, const Axis& x, double bin) {
  constexpr int steps = 600;
  std::vector<double> sums(steps + 1);
  std::vector<Spot> curve(steps + 1);
  const auto value = [&](int i) {
    return std::lerp(x.low, x.high, static_cast<double>(i) / steps);
  };
  for (int k = 0; k < mixture.components(); ++k) {
    const double variance = std::max(mixture.covariances[k], bin * bin / 12);
    for (int i = 0; i <= steps; ++i) {
      const double density = std::exp(-std::pow(value(i) - mixture.means[k], 2) / (2 * variance)) /
                             std::sqrt(2 * std::numbers::pi * variance);
      const double share = mixture.weights[k] * density * bin;
      sums[i] += share;
      curve[i] = chart.at(value(i), share);
    }
    draw_curve(chart, curve, cluster_color(k), 1.5);
  }
  for (int i = 0; i <= steps; ++i) curve[i] = chart.at(value(i), sums[i]);
  chart.path(curve, {dark, 1.5});
}

Image histogram(const Shown& shown, const PlotOptions& options, Context& context) {
  const std::span values(shown.table.row(0), shown.colors.size());
  Axis x{"", features::file_units(shown.table.recipe, 1)[0]};
  for (const float value : values) x.include(value);
  // Bins that held different numbers of whole values would make a comb.
  const bool whole =
      std::all_of(values.begin(), values.end(), [](float v) { return v == std::round(v); });
  const double even = x.high > x.low ? (x.high - x.low) / 128 : 1;
  const double bin = whole ? std::ceil(even) : even;
  const double start = x.low - (whole ? 0.5 : 0);
  std::vector<std::map<Color, double>> bins(130);
  std::vector<double> heights(bins.size());
  Axis y{"%", {0, 100}, 0, 0};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto at = static_cast<std::size_t>((values[i] - start) / bin);
    bins[at][shown.colors[i]] += 1.0 / values.size();
    y.include(heights[at] += 1.0 / values.size());
  }
  if (!values.empty()) x = {"", x.unit, start, x.high + bin};
  y.high *= 1.1;  // A mixture's curve may rise above the bars.

  Chart chart(x, y, options.width, context);
  for (std::size_t at = 0; at < bins.size(); ++at) {
    double base = 0;
    for (const auto& [color, share] : bins[at]) {
      chart.rectangle(chart.at(start + at * bin, base + share),
                      chart.at(start + (at + 1) * bin, base), color);
      base += share;
    }
  }
  if (options.mixture != nullptr && !values.empty())
    draw_densities(chart, *options.mixture, x, bin);
  for (Index k = 0; k < std::ssize(options.centers); ++k) {
    mark_center(chart, chart.at(options.centers[k], 0), k);
  }
  return chart.image();
}

// a^T M b, where a and b are rows of the axes.
double projected_covariance(const features::Projection& view, const double* matrix, int a, int b) {
  const Index n = std::ssize(view.means);
  double sum = 0;
  for (Index i = 0; i < n * n; ++i)
    sum += view.axes[a * n + i / n] * matrix[i] * view.axes[b * n + i % n];
  return sum;
}

Spot projected_point(const features::Projection& view, const double* point) {
  const Index n = std::ssize(view.means);
  Spot spot{0, 0};
  for (Index c = 0; c < n; ++c) {
    spot.x += view.axes[c] * (point[c] - view.means[c]);
    spot.y += view.axes[n + c] * (point[c] - view.means[c]);
  }
  return spot;
}

// At one and two deviations: circles, mapped by the Cholesky factor of the covariance.
void draw_ellipses(Chart& chart, const features::Projection& view, const Mixture& mixture) {
  const Index n = mixture.channels;
  for (int k = 0; k < mixture.components(); ++k) {
    const double* covariance = &mixture.covariances[k * n * n];
    const Spot mean = projected_point(view, &mixture.means[k * n]);
    const double xx = std::sqrt(std::max(0.0, projected_covariance(view, covariance, 0, 0)));
    const double yx = xx > 0 ? projected_covariance(view, covariance, 0, 1) / xx : 0;
    const double yy =
        std::sqrt(std::max(0.0, projected_covariance(view, covariance, 1, 1) - yx * yx));
    for (const double radius : {2, 1}) {
      std::vector<Spot> curve;
      for (int i = 0; i <= 96; ++i) {
        const double u = radius * std::cos(i * std::numbers::pi / 48);
        const double v = radius * std::sin(i * std::numbers::pi / 48);
        curve.push_back(chart.at(mean.x + xx * u, mean.y + yx * u + yy * v));
      }
      draw_curve(chart, curve, cluster_color(k), 2 / radius);
    }
  }
}

Image scatter(const Shown& shown, const PlotOptions& options, Context& context) {
  const int channels = shown.table.channels();
  features::Projection view{{0, 0}, {1, 0, 0, 1}};
  const std::vector<features::Unit> units = features::file_units(shown.table.recipe, channels);
  std::array<Axis, 2> axes{{{"CH 0", units[0]}, {"CH 1", units[1]}}};
  if (channels > 2) {
    view = features::principal_axes(shown.table, 2, nullptr, context);
    for (int i = 0; i < 2; ++i)
      axes[i] = {concat("PC ", i + 1, "  ", std::lround(100 * view.shares[i]), "%")};
  }
  const Features flat = features::project(shown.table, view, context);
  const Index count = flat.grid().size();
  for (Index i = 0; i < 2 * count; ++i) axes[i % 2].include(flat.at(i / 2, 0, i % 2));
  const std::vector<double>& centers = options.centers.empty() && options.mixture != nullptr
                                           ? options.mixture->means
                                           : options.centers;
  std::vector<Spot> spots;
  for (std::size_t i = 0; i < centers.size(); i += channels) {
    axes[0].include(spots.emplace_back(projected_point(view, &centers[i])).x);
    axes[1].include(spots.back().y);
  }

  Chart chart(axes[0], axes[1], options.width, context);
  const double crowding = std::clamp(std::log10(count + 1.0) / 2 - 1.2, 0.0, 1.0);
  for (Index step = 0; step < count; ++step) {
    const Index i = step * 1000003 % count;  // A prime, so that no cluster hides all the others.
    chart.dot(chart.at(flat.at(i, 0, 0), flat.at(i, 0, 1)),
              {shown.colors[i], std::lerp(6, 2, crowding), std::lerp(0.8, 0.4, crowding)});
  }
  if (options.mixture != nullptr) draw_ellipses(chart, view, *options.mixture);
  for (Index k = 0; k < std::ssize(spots); ++k)
    mark_center(chart, chart.at(spots[k].x, spots[k].y), k);
  return chart.image();
}

}  // namespace

Image plot(const Features& samples, const PlotOptions& options, Context& context) {
  features::require_finite(samples, options.mask, context);
  const Shown shown = choose_samples(samples, options, context);
  return samples.channels() == 1 ? histogram(shown, options, context)
                                 : scatter(shown, options, context);
}

}  // namespace kerf::refine
