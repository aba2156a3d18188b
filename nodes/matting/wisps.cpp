#include "nodes/matting/wisps.h"

#include <cmath>

#include "nodes/matting/sampling.h"

namespace kerf::matting {
namespace {

constexpr float sample_radius = 6;     // In cells.
constexpr float most_clutter = 0.25F;  // Before a busier background, hair cannot be told from it.
constexpr double usual_reach = 0.04;   // Of the side of a square as large as the object.

// One side of the outline. Its pure pixels are those beyond the flood's reach, and those in the
// middle of a part that is too thin to have any, unless it is thinner than `thinnest`.
class Side {
 public:
  Side(const Cells& cells, const NearestCells& band, float reach, float thinnest, Context& context)
      : reach_(std::min(reach, 0.6F * deepest(cells, band))),
        pure_(without_shallows(cells, band, thinnest), sample_radius, context) {}

  float reach() const { return reach_; }
  const Pool& pure() const { return pure_; }

 private:
  static float deepest(const Cells& cells, const NearestCells& band) {
    float depth = 0;
    cells.for_each([&](Cell cell, auto) { depth = std::max(depth, band.distance(cell)); });
    return depth;
  }

  const Cells& without_shallows(const Cells& cells, const NearestCells& band,
                                float thinnest) const {
    std::vector<Cell> shallows;
    cells.for_each([&](Cell cell, auto) {
      const float depth = band.distance(cell);
      if (depth >= reach_) return;
      bool shallow = depth < thinnest;
      cells.around(cell,
                   [&](Cell next) { shallow |= cells[next] != 0 && band.distance(next) > depth; });
      if (shallow) shallows.push_back(cell);
    });
    for (const Cell cell : shallows) cells[cell] = 0;
    return cells;
  }

  float reach_;
  Pool pure_;
};

class Flood {
 public:
  Flood(const Colors& colors, Grays& grays, const Cells& band, const Cells& object,
        const Cells& background, float reach, Context& context)
      : colors_(colors),
        grays_(grays),
        band_(band),
        nearest_(band, context),
        // A thin leg shows its own colour, but a narrow gap between hairs does not.
        object_(object, nearest_, reach, 0, context),
        background_(background, nearest_, reach, 2 * cell_side, context) {}

  // The cells with mixed pixels on one side. It starts only where the band itself has some that are
  // off the outline, so a pattern just within a crisp edge is left alone.
  std::vector<Cell> spread(bool inward, Context& context) const {
    std::vector<Cell> found;
    band_.for_each([&](Cell cell, auto) { found.push_back(cell); });
    keep_mixed(found, inward, true, context);
    std::vector<bool> seen(band_.size());
    for (std::vector<Cell> wave = std::exchange(found, {}); !wave.empty();) {
      for (const Cell cell : std::exchange(wave, {})) {
        band_.around(cell, [&](Cell next) {
          if (!seen[band_.index(next)]) wave.push_back(next);
          seen[band_.index(next)] = true;
        });
      }
      keep_mixed(wave, inward, false, context);
      found.insert(found.end(), wave.begin(), wave.end());
    }
    return found;
  }

  // With one more cell all round, in which alpha can settle.
  void open(const std::vector<Cell>& cells, bool inward) {
    const auto loosen = [&](Index x, Index y) {
      grays_.at(x, y) = leaning(grays_.at(x, y) > undecided, slightly);
    };
    for (const Cell cell : cells) {
      band_.around(cell, [&](Cell next) {
        for_pixels(next, band_[next] | within_reach(next, inward), loosen);
      });
    }
  }

 private:
  template <class Test>
  std::uint64_t pixels_where(Cell cell, const Test& test) const {
    const Grid& grid = grays_.grid();
    std::uint64_t bits = 0;
    for (Index y = cell.top(); y < std::min(cell.top() + cell_side, grid.height()); ++y) {
      for (Index x = cell.left(); x < std::min(cell.left() + cell_side, grid.width()); ++x) {
        if (test(x, y)) bits |= bit_of(x, y);
      }
    }
    return bits;
  }

  std::uint64_t within_reach(Cell cell, bool inward) const {
    if (nearest_.distance(cell) >= (inward ? object_ : background_).reach()) return 0;
    const std::uint8_t gray = inward ? unmarked_object : unmarked_background;
    return pixels_where(cell, [&](Index x, Index y) { return grays_.at(x, y) == gray; });
  }

  std::uint64_t off_the_outline(Cell cell, bool inward) const {
    return pixels_where(cell, [&](Index x, Index y) {
      if (grays_.at(x, y) != leaning(inward, firmly)) return false;
      const Rect near = Rect{x, y, x + 1, y + 1}.grown(1, grays_.grid());
      const auto same = [&](Index i, Index j) { return (grays_.at(i, j) > undecided) == inward; };
      return same(near.left, y) && same(near.right - 1, y) && same(x, near.top) &&
             same(x, near.bottom - 1);
    });
  }

  void keep_mixed(std::vector<Cell>& cells, bool inward, bool in_band, Context& context) const {
    constexpr std::int32_t dropped = -1;
    context.parallel_for(std::ssize(cells), 64, [&](Index begin, Index end) {
      for (Cell& cell : std::span(cells).subspan(begin, end - begin)) {
        if (!is_mixed(cell, inward, in_band)) cell.row = dropped;
      }
    });
    std::erase_if(cells, [](Cell cell) { return cell.row == dropped; });
  }

  bool is_mixed(Cell cell, bool inward, bool in_band) const {
    const std::uint64_t bits = in_band ? off_the_outline(cell, inward) : within_reach(cell, inward);
    if (bits == 0) return false;
    const Samples object = object_.pure().draw(cell, colors_);
    const Samples background = background_.pure().draw(cell, colors_);
    const float clutter = std::sqrt(Contrast(object, background).clutter());
    if (clutter > most_clutter) return false;
    Batch batch;
    for_pixels(cell, bits,
               [&](Index x, Index y) { batch.add(colors_.at(x, y), chance_on(inward)); });
    weigh_samples(object, background, batch);
    const std::span changes(batch.alpha.data(), batch.size);  // From what the mask says.
    for (float& change : changes) change = inward ? 1 - change : change;
    // What the whole cell has in common is shading, or a thing that the mask leaves out on purpose.
    const float usual = in_band ? 0 : *std::ranges::min_element(changes);
    const float noise = 0.04F + 0.4F * clutter;
    float evidence = 0;
    for (const float change : changes) evidence += std::max(change - usual - noise, 0.0F);
    // In pixels' worth of alpha. A false hole does more harm than a false hair.
    return evidence > (inward && in_band ? 1 : 0.3F);
  }

  const Colors& colors_;
  Grays& grays_;
  const Cells& band_;
  NearestCells nearest_;
  Side object_;
  Side background_;
};

}  // namespace

void widen_over_wisps(const Colors& colors, std::optional<double> reach, Grays& grays,
                      Context& context) {
  if (reach == 0) return;
  const Cells band = between(grays, leaning(false, firmly), leaning(true, firmly), context);
  const Cells object = between(grays, unmarked_object, 255, context);
  const Cells background = between(grays, 0, unmarked_background, context);
  if (band.empty() || object.empty() || background.empty()) return;
  Index area = 0;
  object.for_each([&](Cell /*cell*/, std::uint64_t bits) { area += std::popcount(bits); });
  Flood flood(colors, grays, band, object, background,
              reach.value_or(std::max(usual_reach * std::sqrt(area), 1.5 * cell_side)), context);
  const std::vector<Cell> inside = flood.spread(true, context);
  const std::vector<Cell> outside = flood.spread(false, context);
  flood.open(inside, true);
  flood.open(outside, false);
}

}  // namespace kerf::matting
