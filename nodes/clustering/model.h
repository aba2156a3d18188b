// What k-means learned, in a form that can be saved and applied to other images.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::clustering {

struct Model {
  static constexpr Type type{"clustering.model",
                             "Cluster centres, and how their features are made."};

  int channels = 0;
  std::vector<float> centers;  // (k, channels), in the units of the features.
  Value recipe;                // That of the features, if known.
  std::vector<Index> seeds{};  // If learned from seeds, the ascending number of each centre's.

  Index size() const { return std::ssize(centers) / channels; }
  // Grey and RGB are in the units of the file. The saved model holds these.
  Array stated_centers() const;

  static Model from(const Value& value, Context& context);
  Value value() const;
};

// Sorts the centres from dark to light, or by their first channel if they are not colours. Returns
// the new place of each.
std::vector<std::int32_t> sort_centers(Model& model);

// A centre for each number in `seeds`: the mean of the samples that it marks under the mask.
Model model_from_seeds(const Features& samples, const Seeds& seeds, const Mask* mask,
                       Context& context);

// Each sample's nearest centre, except that a marked one takes that of its seed.
Labels apply_model(const Model& model, const Features& samples, const Seeds* seeds,
                   const Mask* mask, Context& context);

}  // namespace kerf::clustering
