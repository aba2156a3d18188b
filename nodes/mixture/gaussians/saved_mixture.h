// A mixture as a port's value, which states grey and RGB in the units of the file, while algorithms
// work in those of the features.
#pragma once

#include <kerf/mixture.h>

#include "nodes/clustering/model.h"

namespace kerf::mixture {

struct SavedMixture {
  static constexpr Type type = Mixture::type;

  Mixture mixture;             // In the units of the features.
  std::vector<Index> seeds{};  // If it was learned from seeds, the number of each component's.

  static SavedMixture from(const Value& value, Context& context);
  Value value() const;

  clustering::Model means() const {
    return {mixture.channels, {mixture.means.begin(), mixture.means.end()}, mixture.recipe, seeds};
  }
};

std::vector<Mixture> mixtures_in(std::span<const SavedMixture> saved);

// The component that each marked pixel under the mask is tied to, and -1 for all others.
Labels marked_components(const clustering::Model& means, const Features& samples,
                         const Seeds& seeds, const Mask* mask, Context& context);

}  // namespace kerf::mixture
