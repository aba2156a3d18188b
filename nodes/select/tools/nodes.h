// Nodes that select by points: the magic wand and the scissors.
#pragma once

#include <kerf/node.h>

#include "nodes/select/tools/scissors.h"
#include "nodes/select/tools/wand.h"

namespace kerf::select {

// The inputs that the tools share.
struct Tool {
  In<Whole<Image>> image{"image", "What to select from."};
  In<double> white{"white", "The stored number that means white, with black at 0.", optional,
                   Range{1e-30}};

  Image picture() const { return Image(image->value()); }

  // A T that is made from the image and its stated levels, and lasts while they stay the same.
  template <class T>
  T& kept(Context& context) const {
    struct Kept {
      Value image;
      double white = 0;
      std::optional<T> made;
    };
    Kept& state = context.scratch<Kept>();
    const double stated = white ? *white : -1;
    if (state.image.raw() != image->value().raw() || state.white != stated) {
      state.made.emplace(picture(), features::levels_up_to(white.get()), context);
      state.image = image->value();
      state.white = stated;
    }
    return *state.made;
  }
};

// Finding the white of a deep image takes longer than the selection.
struct WandScale {
  WandScale(const Image& image, std::optional<Levels> stated, Context& context)
      : levels(stated ? *stated
                      : features::common_scale({&image, 1}, nullptr, false, context).levels) {}

  Levels levels;
};

struct MagicWand : Tool {
  static constexpr About about{
      "magic_wand",
      "Selects the pixels whose colour is like that at a point, in a picture or a volume."};
  In<Points> points{"points", "Each selects by its own colour, and the selections add up."};
  In<double> tolerance{
      "tolerance", "The most that any channel may differ by, alpha included, with white at 255.",
      32, Range{0, 255}};
  In<bool> contiguous{"contiguous",
                      "Whether like pixels must be joined to the point by their sides.", true};
  Out<Mask> mask{"mask", "Set on the selection."};

  void run(Context& context) {
    const Levels levels = kept<WandScale>(context).levels;
    mask = magic_wand(picture(), *points, {levels, *tolerance, *contiguous}, context);
  }
};

struct FollowEdges : Tool {
  static constexpr About about{
      "scissors",
      "Finds the cheapest path along a picture's edges through the given points (Mortensen and "
      "Barrett 1995)."};
  In<Points> points{"points", "Places on the edge, in order."};
  In<bool> closed{"closed", "Whether the path goes on from the last point to the first.", false};
  Out<Points> path{"path", "Every pixel on the way. A closed path ends with its first."};
  Out<Mask> mask{"mask", "Set on and inside the closed path, whether or not `closed` is true."};

  void run(Context& context) {
    auto& scissors = kept<Scissors>(context);
    const Grid grid = picture().grid();
    const Path open = scissors.through(places_of(*points, grid), context);
    const Path loop = *closed || mask.wanted() ? scissors.closed(open, context) : Path{};
    path = points_of(*closed ? loop : open);
    if (mask.wanted()) mask = enclosed(loop, grid, context);
  }
};

struct MapPaths : Tool {
  static constexpr About about{
      "path_map", "Gives the cost of the scissors' path from one point to every pixel."};
  In<Points> points{"points", "Where the paths begin. Only the last point counts."};
  Out<Image> costs{"costs", "In steps over flat ground."};

  void run(Context& context) {
    auto& links = kept<LinkCosts>(context);
    const std::vector<Place> places = places_of(*points, links.grid());
    if (places.empty()) throw Error("'points' is empty, but the map needs a point to begin at.");
    costs = Image(PathMap(links, context).distances(places.back(), context));
  }
};

using ToolNodes = Nodes<MagicWand, FollowEdges, MapPaths>;

}  // namespace kerf::select
