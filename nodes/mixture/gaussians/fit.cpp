#include "nodes/mixture/gaussians/fit.h"

#include "nodes/clustering/kmeans/kmeans.h"
#include "nodes/mixture/gaussians/moments.h"

namespace kerf::mixture {
namespace {

using clustering::Labelling;
using AllMoments = std::vector<std::vector<Moments>>;

constexpr Index max_labels = 4096;
constexpr Index start_samples_per_component = 512;
constexpr int start_iterations = 10;

// The fraction of the data's variance that is added to each component's. In a photograph it comes
// to about two grey levels. It is also well above the rounding error of the moments.
constexpr double regulariser = 1e-3;

template <class Visit>
void for_each_used(AllMoments& moments, const Visit& visit) {
  for (std::vector<Moments>& of_label : moments) {
    for (Moments& component : of_label) {
      if (component.count() > 0) visit(component);
    }
  }
}

// The variance of all the labelled samples in one channel, or 1 if that is constant.
double spread(AllMoments& moments, int channel) {
  double count = 0;
  double mean = 0;
  for_each_used(moments, [&](const Moments& part) {
    count += part.count();
    mean += (part.mean(channel) - mean) * part.count() / count;
  });
  double variance = 0;
  for_each_used(moments, [&](const Moments& part) {
    const double offset = part.mean(channel) - mean;
    variance += (part.covariance(channel, channel) + offset * offset) * part.count() / count;
  });
  return variance > 1e-18 * mean * mean + 1e-24 ? variance : 1;
}

// Moves each origin to its mean if one was so far off that rounding has blurred a variance.
bool recenter(AllMoments& moments, std::span<const double> spreads) {
  bool far = false;
  for_each_used(moments, [&](const Moments& part) {
    for (Index i = 0; i < std::ssize(spreads); ++i) {
      far |= part.shift(i) * part.shift(i) > 4 * std::max(spreads[i], part.covariance(i, i));
    }
  });
  if (!far) return false;
  for_each_used(moments, [&](Moments& part) {
    for (Index i = 0; i < std::ssize(spreads); ++i)
      part.origin[i] = static_cast<float>(part.mean(i));
  });
  return true;
}

// Empty if there were no samples.
Mixture mixture_of(std::span<const Moments> moments, std::span<const double> spreads) {
  Mixture mixture{static_cast<int>(spreads.size())};
  double total = 0;
  for (const Moments& part : moments) total += part.count();
  for (const Moments& part : moments) {
    if (part.count() == 0) continue;
    mixture.weights.push_back(part.count() / total);
    for (int i = 0; i < mixture.channels; ++i) {
      mixture.means.push_back(part.mean(i));
      const double variance = std::max(part.covariance(i, i), 0.0);
      for (int j = 0; j < mixture.channels; ++j) {
        mixture.covariances.push_back(i == j
                                          ? variance + regulariser * std::max(spreads[i], variance)
                                          : part.covariance(i, j));
      }
    }
  }
  return mixture;
}

void refit(const Features& samples, const Labelling& labels, std::span<Mixture> models,
           Context& context) {
  const std::vector<Density> densities = densities_for(samples, models);
  AllMoments moments(models.size());
  for (std::size_t label = 0; label < models.size(); ++label) {
    for (int k = 0; k < densities[label].components(); ++k) {
      const float* mean = densities[label][k].mean;
      moments[label].push_back({{mean, mean + samples.channels()}});
    }
  }

  // Each pass brings the origins some five digits closer. One is the rule.
  std::vector<double> spreads(samples.channels());
  int passes_left = 4;
  do {
    sum_moments(samples, labels, densities, moments, context);
    for (int c = 0; c < samples.channels(); ++c) spreads[c] = spread(moments, c);
  } while (--passes_left > 0 && recenter(moments, spreads));

  for (std::size_t label = 0; label < models.size(); ++label) {
    Mixture fitted = mixture_of(moments[label], spreads);
    fitted.recipe = samples.recipe;
    if (fitted.components() > 0) models[label] = std::move(fitted);
  }
}

Mixture start_from_kmeans(const Features& samples, const Labelling& labels, int label,
                          const FitOptions& options, Context& context) {
  const Features some = clustering::gather(
      samples, labels, label, start_samples_per_component * options.components, context);
  const clustering::Clustering clusters =
      clustering::kmeans(some, {options.components, start_iterations, 0, options.seed}, context);
  Mixture model = spheres(clusters.centers, samples.channels());
  model.recipe = samples.recipe;
  Mask one_label(some.grid(), context);
  std::fill_n(one_label.row(0), some.grid().width(), false);
  refit(some, Labelling(one_label), {&model, 1}, context);
  return model;
}

}  // namespace

std::vector<Mixture> fit_gaussians(const Features& samples, const Labelling& labels,
                                   std::vector<Mixture> start, const FitOptions& options,
                                   Context& context) {
  require_same_shape(labels.grid(), "labels", samples.grid(), "samples");
  const Index count = std::max(labels.count(context), std::ssize(start));
  if (count > max_labels) {
    throw Error("the labels go up to ", count - 1,
                ", but there is a model for each and the most is ", max_labels,
                ". Number them from 0.");
  }
  std::vector<Mixture> models = std::move(start);
  models.resize(count);
  context.parallel_for(count, 1, [&](Index label, Index /*end*/) {
    const std::vector<double>& weights = models[label].weights;
    if (std::any_of(weights.begin(), weights.end(), [](double w) { return w != 0; })) return;
    models[label] = start_from_kmeans(samples, labels, static_cast<int>(label), options, context);
  });
  refit(samples, labels, models, context);
  return models;
}

}  // namespace kerf::mixture
