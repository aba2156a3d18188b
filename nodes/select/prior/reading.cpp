#include <cmath>

#include "nodes/features/bounds.h"
#include "nodes/features/thumbnail.h"
#include "nodes/select/marks.h"
#include "nodes/select/prior/prior.h"

namespace kerf::select {
namespace {

constexpr double prior_margin = 0.2;  // Of the object's size, on each side.

using Span = std::pair<float, float>;

Span span_of(const Features& planes, int channel) {
  Span span{HUGE_VALF, -HUGE_VALF};
  for (Index row = 0; row < planes.grid().rows(); ++row) {
    for (const float value : std::span(planes.row(row, channel), planes.grid().width())) {
      span = {std::min(span.first, value), std::max(span.second, value)};
    }
  }
  return span;
}

// What a prior's numbers mean, as judged from a small copy of all of it.
class PriorScale {
 public:
  PriorScale(const Image& prior, const Features& overview) : end_(prior.colors()) {
    const auto [clearest, densest] = span_of(overview, prior.channels() - 1);
    // The second of two channels is the object's, as in a softmax.
    if (prior.has_alpha() ? densest - clearest > 1e-3F * densest : prior.channels() == 2) {
      first_ = prior.channels() - 1;
      end_ = prior.channels();
    }
    Span span = span_of(overview, first_);
    for (int c = first_ + 1; c < end_; ++c) {
      span.second = std::max(span.second, span_of(overview, c).second);
    }
    // Sharp resampling also undershoots, but by little.
    logits_ = span.first < -0.5F && (span.second < 200 || span.first < -span.second / 4);
    white_ = span.second < 1.5F ? 1 : (span.second < 384 ? 255 : 65535);
    // Label numbers, or a faint probability. Neither is high everywhere.
    if (span.second < 0.6F * white_ && span.first <= span.second / 2)
      white_ = std::max(span.second, 1e-30F);
  }

  Planes<float> probability(const Features& stored, Context& context) const {
    Planes<float> made(stored.grid(), context);
    context.for_rows(stored.grid(), [&](Index row) {
      for (Index x = 0; x < stored.grid().width(); ++x) {
        float value = stored.at(x, row, first_);
        for (int c = first_ + 1; c < end_; ++c) value = std::max(value, stored.at(x, row, c));
        made.at(x, row) =
            logits_ ? 1 / (1 + std::exp(-value)) : std::clamp(value / white_, 0.0F, 1.0F);
      }
    });
    return made;
  }

 private:
  int first_ = 0;  // The channels that count.
  int end_;
  bool logits_ = false;
  float white_ = 1;
};

Prior within_box(Planes<float> probability, const Box* box, Context& context) {
  const Grid& grid = probability.grid();
  const Region region = box != nullptr ? features::box_on(grid, *box) : features::whole(grid);
  Prior made{probability, {grid, context}, {grid, context}};
  context.for_rows(grid, [&](Index row) {
    const bool crosses = region.crosses_row(row, grid);
    for (Index x = 0; x < grid.width(); ++x) {
      const bool inside = crosses && x >= region.begin[0] && x < region.end[0];
      if (!inside) probability.at(x, row) = 0;
      made.guess.at(x, row) = probability.at(x, row) > 0.5F;
      made.fixed.at(x, row) = inside ? unmarked : background;
    }
  });
  return made;
}

[[noreturn]] void throw_lacking(const Image& prior, std::string_view what) {
  throw Error(prior.grid().name("'prior'"), " shows no ", what,
              ". It must be bright on the object and dark on the background.");
}

Region object_in(const Prior& read, const Image& prior, const Box* box, Context& context) {
  if (const auto bounds = features::bounds_of<bool>(read.guess, true, context)) return *bounds;
  throw_lacking(prior, box != nullptr ? "object in the box" : "object");
}

}  // namespace

Prior read_prior(const Image& prior, const Grid& image, const Box* box, Index max_pixels,
                 Context& context) {
  if (prior.grid().rank() != image.rank() || prior.grid().size() == 0 || image.size() == 0) {
    throw Error(prior.grid().name("'prior'"), " is ", prior.grid().size_text(),
                ", and cannot be laid over ", image.name("the image"), ", which is ",
                image.size_text(), ".");
  }
  if (prior.colors() > 3) {
    throw Error(prior.grid().name("'prior'"), " has ", prior.colors(),
                " channels. Give the object's alone, as basic.channel picks it.");
  }
  const features::ColorReader stored(Image(prior, false), Levels{0, 255}, context);
  const Features overview = features::thumbnail(
      stored, features::thumbnail_grid(image, {.max_pixels = max_pixels}, context), context);
  const PriorScale scale(prior, overview);
  const Prior first = within_box(scale.probability(overview, context), box, context);
  if (!features::bounds_of<bool>(first.guess, false, context)) throw_lacking(prior, "background");

  const Region found =
      features::region_on(image, object_in(first, prior, box, context), overview.grid());
  Box around{std::vector<double>(2 * static_cast<std::size_t>(image.rank()))};
  for (int axis = 0; axis < image.rank(); ++axis) {
    // As much room across a narrow object as beside a square one.
    const double room = 2 + prior_margin * std::pow(found.size(), 1.0 / image.rank());
    around.bounds[axis] = found.begin[axis] - room;
    around.bounds[image.rank() + axis] = found.end[axis] - found.begin[axis] + 2 * room;
  }
  const Grid grid =
      features::thumbnail_grid(image, {.box = &around, .max_pixels = max_pixels}, context);
  Prior made = within_box(scale.probability(features::thumbnail(stored, grid, context), context),
                          box, context);
  object_in(made, prior, box, context);
  return made;
}

}  // namespace kerf::select
