// Nodes that tell an object from a studio's backdrop.
#pragma once

#include <kerf/node.h>

#include "nodes/features/resample.h"
#include "nodes/select/backdrop/alpha.h"
#include "nodes/select/backdrop/backdrop.h"
#include "nodes/select/backdrop/focus.h"
#include "nodes/select/backdrop/holes.h"
#include "nodes/select/backdrop/lookalikes.h"
#include "nodes/select/backdrop/terms.h"
#include "nodes/select/backdrop/veils.h"

namespace kerf::select {

inline void require_photo(const Grid& grid) {
  if (grid.rank() == 2 && grid.size() > 0) return;
  throw Error("a backdrop can be learned only from a picture, and ", grid.name("the image"),
              " is none. Give a box or strokes.");
}

struct InFocus {
  static constexpr About about{
      "in_focus",
      "Shrinks a soft or noisy picture until its strongest edges are a pixel wide and its noise is "
      "low, but not below 20000 pixels. A sharp and clean one stays as it is."};
  In<Features> colors{"features", "The picture in RGB or grey."};
  Out<Features> sharp{"features", "On a grid over the same ground.", new_grid};

  void run(Context& context) {
    require_photo(colors->grid());
    const double scale = scale_in_focus(*colors, context);
    const Grid grid = features::scaled_grid(colors->grid(), scale);
    sharp = scale < 1 ? features::resample(*colors, grid, context) : *colors;
  }
};

struct LearnBackdrop {
  static constexpr About about{
      "backdrop",
      "Learns a product photo's backdrop from its border: plain, graded, or a wall that meets a "
      "table. A cut of the two terms leaves out the backdrop and its soft shadows. It is made for "
      "thumbnails of about 0.2 megapixels."};
  In<Features> colors{"features", "The picture in RGB or grey."};
  In<Image> image{"image",
                  "The original, for its alpha. If a quarter of its border is transparent, it is "
                  "a cut-out already, and all that is visible is the object.",
                  optional};
  Out<Features> backdrop{"backdrop", "The picture without the object and its shadows."};
  Out<Unary> unary{"unary", "The cost of background and of object."};
  Out<Pairwise> pairwise{"pairwise", "Low along sharp edges."};
  Out<double> plainness{"plainness", "From 0 to 1: how much of the border the backdrop explains."};
  Out<Features> sharp{"edges", "From 0 to 1: high on outlines, and low on the slopes of shadows."};
  Out<double> noise{"noise", "Its standard deviation along the border."};

  void run(Context& context) {
    require_photo(colors->grid());
    const SharpEdges edges = sharp_edges(*colors, context);
    const Backdrop learned = learn_backdrop(*colors, edges, context);
    BackdropTerms terms = backdrop_terms(*colors, learned.colors, edges, context);
    const bool cut_out = image && follow_alpha(*image, terms.unary, context);
    backdrop = learned.colors;
    unary = terms.unary;
    pairwise = terms.pairwise;
    plainness = cut_out ? 1 : learned.plainness;
    sharp = edges.sharpness;
    noise = edges.noise;
  }
};

struct MendsCut {
  In<Mask> mask{"mask", "Set on the object."};
  In<Features> colors{"features", "The picture, as select.backdrop took it."};
  In<Features> backdrop{"backdrop", "From select.backdrop."};
  In<Features> edges{"edges", "From select.backdrop."};
  In<double> noise{"noise", "From select.backdrop.", 0, Range{0}};
  In<Unary> unary{"unary", "A patch stays if this forbids the background in it.", optional};
  Out<Mask> mended{"mask", "The mended mask."};

  StudioPhoto photo() const {
    const Grid& grid = colors->grid();
    require_photo(grid);
    require_same_shape(mask->grid(), "mask", grid, "features");
    require_same_shape(backdrop->grid(), "backdrop", grid, "features");
    require_same_shape(edges->grid(), "edges", grid, "features");
    if (unary) require_same_shape(unary->grid(), "unary", grid, "features");
    if (backdrop->channels() != colors->channels()) {
      throw Error("'backdrop' has ", backdrop->channels(), " channels, but 'features' has ",
                  colors->channels(), ".");
    }
    return {*colors, *backdrop, *edges, *noise};
  }
};

struct SortShadows : MendsCut {
  static constexpr About about{
      "sort_shadows",
      "Mends a cut where it has confused object and shadow. Smooth, enclosed patches that look "
      "like the shadows outside become holes, as in a mug's handle. Shadows of ten times the "
      "object's area become object."};

  void run(Context& context) {
    const Mask opened = open_shadowed_holes(*mask, photo(), unary.get(), context);
    mended = with_uncast_shadows(opened, photo(), context);
  }
};

struct ShedVeils : MendsCut {
  static constexpr About about{
      "shed_veils",
      "Takes out of a mask what is mostly backdrop, seen through loose hair or between leaves."};

  void run(Context& context) { mended = without_veils(*mask, photo(), unary.get(), context); }
};

struct FalseHoles {
  static constexpr About about{
      "false_holes",
      "Fills the holes of an object that only have the backdrop's colour: highlights, which have "
      "no sharp rim, and labels, which have print on them."};
  In<Mask> mask{"mask", "Set on the object."};
  In<Features> edges{"edges", "From select.backdrop."};
  In<Unary> unary{"unary", "A hole stays if this forbids the object in it.", optional};
  Out<Mask> filled{"mask", "Without those holes."};

  void run(Context& context) {
    require_photo(mask->grid());
    require_same_shape(edges->grid(), "edges", mask->grid(), "mask");
    if (unary) {
      require_same_shape(unary->grid(), "unary", mask->grid(), "mask");
      if (unary->channels() != 2) throw Error("'unary' needs the costs of two labels.");
    }
    filled = fill_false_holes(*mask, *edges, unary.get(), context);
  }
};

using BackdropNodes = Nodes<InFocus, LearnBackdrop, SortShadows, FalseHoles, ShedVeils>;

}  // namespace kerf::select
