#include "nodes/energy/faintness.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kerf::energy {

double relative_contrast(const Features& image, const Mask* known) {
  constexpr double dull = 24;
  const Grid& grid = image.grid();
  double distances = 0;
  double count = 0;
  for (int c = 0; c < image.channels(); ++c) {
    std::vector<float> sample;
    for (Index row = 0; row < grid.rows(); row += 1 + (grid.size() >> 16)) {
      for (Index x = 0; x < grid.width(); ++x) {
        if (known == nullptr || known->at(x, row)) sample.push_back(image.at(x, row, c));
      }
    }
    if (sample.empty()) continue;
    const auto size = static_cast<double>(sample.size());
    const double mean = std::accumulate(sample.begin(), sample.end(), 0.0) / size;
    for (const float value : sample) distances += std::abs(value - mean);
    count += size;
  }
  return distances > 0 ? std::clamp(distances / count / dull, 1e-6, 1.0) : 1;
}

}  // namespace kerf::energy
