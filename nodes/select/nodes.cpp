#include "nodes/select/backdrop/nodes.h"

#include <kerf/node.h>

#include "nodes/select/fallback.h"
#include "nodes/select/hints.h"
#include "nodes/select/prior/nodes.h"
#include "nodes/select/seed_nodes.h"
#include "nodes/select/sharpen/nodes.h"
#include "nodes/select/strokes/nodes.h"
#include "nodes/select/tools/nodes.h"

namespace kerf::select {
namespace {

struct MakeHints {
  static constexpr About about{
      "hints",
      "Turns a box, strokes or a trimap into hard constraints and a first guess. Strokes override "
      "the trimap, which overrides the box. Without a box, each pixel is guessed to side with the "
      "mark that it reaches over the least change of colour. Where nothing shows the background, "
      "the image's border is guessed to be it."};
  In<Image> like{"like", "The image that the hints are for."};
  In<Box> box{"box", "All that lies outside it is background.", optional};
  In<Strokes> strokes{"strokes",
                      "Green on the object and red on the background, painted on black, on white, "
                      "on a transparent layer or on a copy of the image.",
                      optional};
  In<Trimap> trimap{"trimap", "White is the object, black the background and all else unknown.",
                    optional};
  In<bool> required{"required", "Whether it is an error to give no box and no mark.", true};
  In<bool> transparent{"transparent", "Whether unmarked pixels of alpha 0 are background.", false};
  Out<Seeds> fixed{"fixed", "1 on certain background, 2 on the certain object and 0 elsewhere."};
  Out<Mask> guess{"guess", "A rough mask of the object, to learn its colours from."};

  void run(Context& context) {
    const Given given{box.get(), strokes.get(), trimap.get(), *required, *transparent};
    const Seeds marks = fix_marks(*like, given, context);
    fixed = marks;
    if (guess.wanted()) guess = first_guess(*like, box.get(), marks, context);
  }
};

struct UnlessUniform {
  static constexpr About about{
      "unless_uniform",
      "Passes a mask on, unless it is empty or full. A cut can smooth a small or faint object "
      "away, and the mask from before it is then the better answer."};
  In<Mask> mask{"mask", "The preferred mask."};
  In<Mask> fallback{"fallback", "The mask to take in its place."};
  Out<Mask> chosen{"mask", "One of the two."};

  void run(Context& context) { chosen = unless_uniform(*mask, *fallback, context); }
};

}  // namespace
}  // namespace kerf::select

KERF_PLUGIN("select", KERF_VERSION, kerf::select::MakeHints, kerf::select::UnlessUniform,
            kerf::select::SeedNodes, kerf::select::SharpenNodes, kerf::select::PriorNodes,
            kerf::select::StrokeNodes, kerf::select::BackdropNodes, kerf::select::ToolNodes)
