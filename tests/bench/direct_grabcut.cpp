#include "tests/bench/direct_grabcut.h"

#include <iterator>
#include <sstream>

#include "nodes/energy/contrast.h"
#include "nodes/energy/likelihood.h"
#include "nodes/features/color.h"
#include "nodes/io/decode.h"
#include "nodes/maxflow/grid_cut.h"
#include "nodes/mixture/gaussians/fit.h"
#include "nodes/select/fallback.h"
#include "nodes/select/hints.h"

namespace kerf::bench {

std::vector<Photo> read_photos(std::istream& lines, Context& context) {
  std::vector<Photo> photos;
  for (std::string path, bounds; std::getline(lines, path, '\t') && std::getline(lines, bounds);) {
    std::istringstream numbers(bounds);
    photos.push_back(
        {io::ImageFile(path).image(context), Box{{std::istream_iterator<double>(numbers), {}}}});
  }
  if (photos.empty()) throw Error("expected lines of \"image<TAB>x y width height\".");
  return photos;
}

Mask grabcut(const Photo& photo, Context& context, const RoundObserver& observe) {
  constexpr int rounds = 5;
  const Features color = features::color(photo.image, {}, context);
  const Seeds fixed = select::fix_marks(photo.image, {&photo.box}, context);
  const Pairwise edges = energy::contrast_potts(color, {}, context);
  maxflow::GridCut cut;
  Mask mask = select::first_guess(photo.image, &photo.box, fixed, context);
  std::vector<Mixture> models;
  for (int round = 0; round < rounds; ++round) {
    models = mixture::fit_gaussians(color, clustering::Labelling(mask), models, {}, context);
    const Unary costs = energy::likelihood(color, models, &fixed, context);
    if (observe) observe(costs, edges);
    mask = select::unless_uniform(cut.solve(costs, edges, context), mask, context);
  }
  return mask;
}

}  // namespace kerf::bench
