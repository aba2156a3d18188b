// Uneven light, as what is left of an image's slopes once the steep ones are dropped (Land and
// McCann 1971; Horn 1974). It does not depend on the size of the objects, or on whether they are
// bright or dark. The light is linear between the nodes of a coarse lattice, and minimises
//
//   sum over links  weight * (rise of the light - mean gentle slope there * length)^2.
#pragma once

#include "nodes/refine/flatten/thinning.h"

namespace kerf::refine {

class Light {
 public:
  // A step between two samples that is larger than `edge` is not light.
  Light(const Thinning& thinning, const Planes<float>& sample, float edge);

  double range() const;

  // From the full image, or from a sample of it.
  void subtract_from_image(Planes<float>& image, Context& context) const;
  void subtract_from_sample(Planes<float>& sample, Context& context) const;

 private:
  // From a node to the next along one axis.
  struct Link {
    float rise = 0;
    float weight = 0;
  };
  using Links = std::array<std::vector<Link>, 3>;

  Links measure(const Thinning& thinning, const Planes<float>& sample, float edge) const;
  void integrate(const Links& links);
  void subtract(Planes<float>& plane, std::array<double, 3> strides, Context& context) const;

  std::array<double, 3> strides_{};
  std::array<Index, 3> nodes_{};    // At least 2 along each axis.
  std::array<Index, 3> offsets_{};  // To the next node.
  std::array<double, 3> length_{};  // Of a link, in samples.
  std::vector<float> levels_;
};

}  // namespace kerf::refine
