#include "nodes/mixture/gaussians/gaussian_em.h"

#include <cmath>
#include <numeric>

#include "nodes/mixture/least_step.h"

namespace kerf::mixture {

Spread::Spread(const clustering::Weighted& samples, Context& context) {
  std::vector<float> first(samples.channels());
  for (int c = 0; c < samples.channels(); ++c) first[c] = samples.samples().at(0, 0, c);
  const Density about_first(spheres(first, samples.channels()));
  const Expectation all = expectation(samples, about_first, {true, true}, context);
  whole_ = maximisation(about_first, all, Covariance::diagonal, std::vector<double>(first.size()));
  count_ = all.count;
  for (const double mean : whole_.means) {
    steps_.push_back(3 * std::numeric_limits<float>::epsilon() * std::abs(mean));
  }
}

void Spread::allow_for_steps(const Features& some) {
  const Index n = whole_.channels;
  const std::vector<float> cells = some.data().to_vector<float>();
  for (Index c = 0; c < n; ++c) {
    std::vector<double> values;
    for (Index i = c; i < std::ssize(cells); i += n) values.push_back(cells[i]);
    // A few flat colours are far apart, but they are classes and not steps.
    const double widest = std::sqrt(whole_.covariances[c * n + c]) / 8;
    steps_[c] = std::max(steps_[c], least_step(std::move(values), widest));
  }
}

std::vector<double> Spread::floors(double fraction, Covariance shape) const {
  const std::vector<double>& variances = whole_.covariances;
  const Index n = whole_.channels;
  const double round = std::accumulate(variances.begin(), variances.end(), 0.0) / n;
  std::vector<double> floors;
  for (Index c = 0; c < n; ++c) {
    const double spread = shape == Covariance::spherical ? round : variances[c * n + c];
    floors.push_back(std::max(spread > 0 ? fraction * spread : 1, steps_[c] * steps_[c] / 2));
  }
  if (shape != Covariance::spherical) return floors;
  return std::vector(floors.size(), *std::max_element(floors.begin(), floors.end()));
}

GaussianEm::GaussianEm(const clustering::Weighted& samples, const std::vector<float>& centers,
                       const Spread& spread, double floor, Covariance shape, bool hard,
                       Context& context)
    : GaussianEm(samples, spheres(centers, samples.channels()), spread, floor, shape, true) {
  expect(context);
  maximise();
  hard_ = hard;
}

GaussianEm::GaussianEm(const clustering::Weighted& samples, Mixture start, const Spread& spread,
                       double floor, Covariance shape, bool hard)
    : samples_(&samples),
      floors_(spread.floors(floor, shape)),
      shape_(shape),
      hard_(hard),
      mixture_(std::move(start)),
      density_(mixture_) {}

}  // namespace kerf::mixture
