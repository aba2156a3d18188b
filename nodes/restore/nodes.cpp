#include <kerf/node.h>

#include "nodes/restore/inpaint.h"
#include "nodes/restore/noise.h"
#include "nodes/restore/restored.h"
#include "nodes/restore/windows.h"

namespace kerf::restore {
namespace {

struct Noise {
  static constexpr About about{
      "noise",
      "Estimates white noise from the median second difference, in a sample of the windows of 3x3 "
      "known pixels."};
  In<Features> observed{"observed", "Grey levels or colours."};
  In<Mask> known{"known", "Set on the pixels that are not damaged.", optional};
  Out<double> noise{"noise", "Its standard deviation, or 0 if there is no such window."};

  void run(Context& context) { noise = estimate_noise(*observed, known.get(), context); }
};

struct Inpaint {
  static constexpr About about{
      "inpaint",
      "Fills unknown pixels from around them. Edges and fine texture continue across a hole that "
      "is under 8 pixels wide, and a wider one is filled smoothly."};
  In<Features> observed{"observed", "Grey levels or colours."};
  In<Mask> known{"known", "Set on the pixels that are not damaged. Absent, all are.", optional};
  In<double> noise{"noise", "The standard deviation of their noise.", 0, Range{0, 1e6}};
  Out<Features> estimate{"estimate", "The known pixels as they were, and the others filled."};

  void run(Context& context) {
    estimate = known ? inpaint(*observed, *known, *noise, context) : *observed;
  }
};

struct Denoise {
  static constexpr About about{
      "denoise",
      "Removes white noise: drops the small cosine coefficients of overlapping windows of 8x8 "
      "pixels, and averages the windows."};
  In<Features> observed{"observed", "Grey levels or colours."};
  In<double> noise{"noise", "The standard deviation of their noise.", 0, Range{0, 1e6}};
  In<double> strength{"strength", "Higher is smoother.", 1, Range{1e-3, 1e3}};
  Out<Features> estimate{"estimate", "The same without the noise."};

  void run(Context& context) { estimate = denoise(*observed, *strength * *noise, context); }
};

struct ToImage {
  static constexpr About about{
      "image", "Gives an estimate the dtype, scale and alpha of the damaged image."};
  In<Image> image{"image", "The damaged image."};
  In<Features> observed{"observed", "Its colours, from features.color."};
  In<Features> estimate{"estimate", "Those colours, restored."};
  In<Mask> known{"known", "Set on the pixels that are not damaged.", optional};
  Out<Image> restored{"restored", "The image with the restored colours."};

  void run(Context& context) {
    restored = restored_image(*image, *observed, *estimate, known.get(), context);
  }
};

}  // namespace
}  // namespace kerf::restore

KERF_PLUGIN("restore", KERF_VERSION, kerf::restore::Noise, kerf::restore::Inpaint,
            kerf::restore::Denoise, kerf::restore::ToImage)
