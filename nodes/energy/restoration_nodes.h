// Nodes for removing noise from a picture and filling its holes.
#pragma once

#include <kerf/node.h>

#include "nodes/energy/noise.h"
#include "nodes/energy/restoration.h"
#include "nodes/energy/restored.h"

namespace kerf::energy {

struct NoiseLevel {
  static constexpr About about{
      "noise",
      "Estimates white noise from the median second difference, in a sample of the windows of 3x3 "
      "known pixels."};
  In<Features> observed{"observed", "Grey levels or colours."};
  In<Mask> known{"known", "Set on the pixels that are not damaged.", optional};
  Out<double> noise{"noise", "Its standard deviation, or 0 if there is no such window."};

  void run(Context& context) { noise = estimate_noise(*observed, known.get(), context); }
};

struct DamagePorts {
  Damage damage() const { return {*observed, known.get(), *noise}; }

  In<Features> observed{"observed", "The grey levels or RGB colours that were observed."};
  In<Mask> known{"known", "Set on the pixels that are not damaged.", optional};
  In<double> noise{"noise", "The standard deviation of their noise.", 0, Range{0, 1e6}};
};

struct FirstEstimate : DamagePorts {
  static constexpr About about{
      "first_estimate",
      "Starts a restoration: blurs within the noise, and fills unknown pixels from around them."};
  Out<Features> estimate{"estimate", "The rough result."};

  void run(Context& context) { estimate = first_estimate(damage(), context); }
};

struct CorrectionTerms : DamagePorts {
  static constexpr About about{
      "corrections",
      "Makes the energies of one round of restoration, whose five labels correct an estimate by -2 "
      "to 2 steps. They charge for squared differences from what was observed, and between "
      "neighbours, except across the estimate's edges."};
  In<Features> estimate{"estimate", "The result so far."};
  In<double> strength{"strength", "Higher is smoother.", 1, Range{1e-3, 1e3}};
  In<int> round{"round", "Each has steps half as long as the last.", 0, Range{0, 30}};
  Out<std::vector<Unary>> unary{"unary", "A term for each channel, or for luma and two chromas."};
  Out<std::vector<Pairwise>> pairwise{"pairwise", "Likewise."};
  Out<Features> steps{"steps", "The size of each pixel's step."};

  void run(Context& context) {
    const Corrections made = correction_terms(damage(), *estimate, *strength, *round, context);
    unary = made.unary;
    pairwise = made.pairwise;
    steps = made.steps;
  }
};

struct Correct {
  static constexpr About about{"correct", "Applies the labels found for energy.corrections."};
  In<Features> estimate{"estimate", "The result so far."};
  In<Features> steps{"steps", "The size of each pixel's step."};
  In<std::vector<Labels>> labels{"labels", "A labelling for each energy."};
  Out<Features> better{"estimate", "The corrected result."};

  void run(Context& context) { better = corrected(*estimate, *steps, *labels, context); }
};

struct Restored {
  static constexpr About about{
      "restored", "Gives an estimate the dtype, scale and alpha of the damaged image."};
  In<Image> image{"image", "The damaged image."};
  In<Features> observed{"observed", "Its colours, from features.color."};
  In<Features> estimate{"estimate", "Those colours, restored."};
  In<Mask> known{"known", "Set on the pixels that are not damaged.", optional};
  Out<Image> restored{"restored", "The image with the restored colours."};

  void run(Context& context) {
    restored = restored_image(*image, *observed, *estimate, known.get(), context);
  }
};

using RestorationNodes = Nodes<NoiseLevel, FirstEstimate, CorrectionTerms, Correct, Restored>;

}  // namespace kerf::energy
