// The nodes that make pictures of masks, labels and other fields.
#pragma once

#include <kerf/node.h>

#include "nodes/features/white_port.h"
#include "nodes/refine/pictures/composite.h"
#include "nodes/refine/pictures/label_colors.h"
#include "nodes/refine/pictures/picture.h"

namespace kerf::refine {

struct Overlay {
  static constexpr About about{
      "overlay", "Shows a mask on its image, with an outline and a dimmed background."};
  In<Image> image{"image", "The picture to draw on."};
  In<Mask> mask{"mask", "Set on the object."};
  In<double> outline{"outline", "The line's width in pixels. Absent, it grows with the image.",
                     optional, Range{0, 200}};
  In<double> white = features::white_port();
  Out<Image> picture{"picture", "In 8-bit RGB."};

  void run(Context& context) {
    const Image shown = white ? Image(*image, image->has_alpha(), Levels{0, *white}) : *image;
    picture = overlay(shown, *mask, outline.as_optional(), context);
  }
};

struct Cutout {
  static constexpr About about{
      "cutout",
      "Makes an image transparent outside a mask. Inside, colours and any alpha stay exactly as "
      "they are; under alpha 0 the colour is cleared, so nothing of the background is left."};
  In<Image> image{"image", "The picture to cut from."};
  In<Mask> mask{"mask", "Set on the object."};
  Out<Image> result{"cutout", "The image with alpha, in its own dtype."};

  void run(Context& context) { result = cutout(*image, *mask, context); }
};

struct Picture {
  static constexpr About about{
      "picture",
      "Makes an 8-bit picture of any field. Labels get a colour each, and 0 is black. A unary of "
      "two labels is orange where 1 is cheaper and blue where 0 is, darkest where the other is "
      "forbidden; one of more labels shows the cheapest. A pairwise term shows its mean weight, "
      "features are stretched over their range, and a volume shows its middle slice."};
  In<Whole<Field>> field{"field", "What to show."};
  Out<Image> result{"picture", "In 8-bit grey or RGB, with an image's own alpha.", new_grid};

  void run(Context& context) { result = picture(field->value(), context); }
};

struct Boundaries {
  static constexpr About about{"boundaries", "Draws a line on an image wherever two labels meet."};
  In<Image> image{"image", "The picture to draw on."};
  In<Labels> labels{"labels", "The regions."};
  In<double> outline{"outline", "The line's width in pixels. Absent, it grows with the image.",
                     optional, Range{0, 200}};
  In<Mask> mask{"mask", "The picture is dimmed outside it.", optional};
  Out<Image> picture{"picture", "In 8-bit RGB."};

  void run(Context& context) {
    picture = boundaries(*image, *labels, outline.as_optional(), mask.get(), context);
  }
};

struct LabelColors {
  static constexpr About about{"label_colors", "Gives each label a colour of its own."};
  In<Labels> labels{"labels", "Regions or clusters."};
  In<int> first{"first",
                "The first label: 1 leaves 0 black, and 0 gives the colours of refine.plot.", 1};
  In<Mask> mask{"mask", "The picture is black outside it.", optional};
  Out<Image> picture{"picture", "In 8-bit RGB."};

  void run(Context& context) { picture = label_colors(*labels, *first, mask.get(), context); }
};

struct MeanColors {
  static constexpr About about{"mean_colors",
                               "Paints each label in the mean colour of its pixels."};
  In<Image> image{"image", "Of more than three channels, the first three count."};
  In<Labels> labels{"labels", "Regions or clusters."};
  In<Mask> mask{"mask", "The picture is black outside it.", optional};
  Out<Image> picture{"picture", "In 8-bit grey or RGB."};

  void run(Context& context) { picture = mean_colors(*image, *labels, mask.get(), context); }
};

using PictureNodes = Nodes<Overlay, Cutout, Picture, Boundaries, LabelColors, MeanColors>;

}  // namespace kerf::refine
