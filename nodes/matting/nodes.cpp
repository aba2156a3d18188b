#include <kerf/node.h>

#include "nodes/features/white_port.h"
#include "nodes/matting/alpha.h"
#include "nodes/matting/band.h"
#include "nodes/matting/cutout.h"
#include "nodes/matting/matte.h"

namespace kerf::matting {
namespace {

constexpr const char* about_fixed = "Pixels that keep their label: 1 is background and 2 object.";
constexpr const char* about_alpha = "Floats from 0 on the background to 1 on the object.";

Colors colors_of(const In<Image>& image, const In<double>& white, Context& context) {
  return {*image, features::levels_up_to(white.get()), context};
}

struct Solve {
  static constexpr About about{
      "solve",
      "Finds how much of each unknown pixel of a trimap the object covers. It is closed-form "
      "matting, steered by colours sampled from both sides, and solved tile by tile to a "
      "tolerance."};
  In<Image> image{"image", "The photograph. Only its first three channels count."};
  In<Trimap> trimap{"trimap", "White on the object, black on the background, and grey between."};
  In<double> white = features::white_port();
  Out<Image> alpha{"alpha", about_alpha};

  void run(Context& context) {
    const Grays grays = read_trimap(*trimap, *image, context);
    alpha = as_image(solve_matte(colors_of(image, white, context), grays, context));
  }
};

struct Border {
  static constexpr About about{
      "border",
      "Gives a mask the edge that the photograph shows: crisp where that is crisp, and soft on "
      "hair, fur and blur before a plain background. A volume keeps its hard edge."};
  In<Image> image{"image", "The photograph. Only its first three channels count."};
  In<Mask> mask{"mask", "Set on the object."};
  In<Seeds> fixed{"fixed", about_fixed, optional};
  In<int> width{"width",
                "How many pixels to each side of the outline may always be soft. Absent, it is 2, "
                "and more from 4 megapixels on.",
                optional, Range{1, 32}};
  In<double> reach{"reach",
                   "How far from the outline to look for hair, in pixels. Absent, it grows with "
                   "the object.",
                   optional, Range{0}};
  In<double> white = features::white_port();
  Out<Image> alpha{"alpha", about_alpha};
  Out<Trimap> trimap{"trimap", "Grey where alpha was free to be partial."};

  void run(Context& context) {
    const Colors colors = colors_of(image, white, context);
    const BandOptions options{width.as_optional(), reach.as_optional()};
    const Grays band = find_band(colors, *mask, fixed.get(), options, context);
    trimap = as_trimap(band);
    if (alpha.wanted()) alpha = as_image(solve_band(colors, band, context));
  }
};

struct MakeTrimap {
  static constexpr About about{"trimap", "Makes a trimap that is unknown along a mask's outline."};
  In<Mask> mask{"mask", "Set on the object."};
  In<double> inward{"inward", "How far into the mask, in pixels.", 10, Range{0, 1e5}};
  In<double> outward{"outward", "How far beyond the mask, in pixels.", 10, Range{0, 1e5}};
  In<Seeds> fixed{"fixed", about_fixed, optional};
  Out<Trimap> trimap{"trimap", "255 on the object, 0 on the background and 128 between."};

  void run(Context& context) {
    trimap = as_trimap(trimap_of({*mask, fixed.get(), *inward, *outward}, context));
  }
};

struct Feather {
  static constexpr About about{"feather", "Fades a mask evenly along its outline."};
  In<Mask> mask{"mask", "Set on the object."};
  In<double> inward{"inward", "How far into the mask, in pixels.", 3, Range{0, 1e5}};
  In<double> outward{"outward", "How far beyond the mask, which lets the background show.", 0,
                     Range{0, 1e5}};
  In<Seeds> fixed{"fixed", about_fixed, optional};
  Out<Image> alpha{"alpha", about_alpha};

  void run(Context& context) {
    alpha = as_image(feathered({*mask, fixed.get(), *inward, *outward}, context));
  }
};

struct Foreground {
  static constexpr About about{
      "foreground",
      "Cuts an object out along a soft alpha, and takes the old background's colour out of its "
      "edge. Where alpha is 1, colours and any alpha of the image stay exactly as they are. Where "
      "it is 0, they are cleared."};
  In<Image> image{"image", "The photograph."};
  In<Image> matte{"alpha", "White on the object and black on the background, or a cut-out."};
  In<bool> unmix{"unmix", "Whether to change the edge's colours. It needs a picture.", true};
  In<double> white = features::white_port();
  Out<Image> foreground{"foreground", "The object's colours in the image's dtype, without alpha."};
  Out<Image> cutout{"cutout", "The same, with alpha."};
  Out<Image> alpha{"alpha", "The cut-out's alpha in floats: the given one times the image's own."};

  void run(Context& context) {
    require_same_shape(matte->grid(), "alpha", image->grid(), "image");
    const Colors colors = colors_of(image, white, context);
    const Planes<float> given = read_alpha(*matte, context);
    if (foreground.wanted()) foreground = soft_cutout(colors, given, {false, *unmix}, context);
    if (cutout.wanted()) cutout = soft_cutout(colors, given, {true, *unmix}, context);
    if (alpha.wanted()) alpha = as_image(with_own_alpha(given, colors, context));
  }
};

}  // namespace

KERF_PLUGIN("matting", KERF_VERSION, Solve, Border, MakeTrimap, Feather, Foreground)

}  // namespace kerf::matting
