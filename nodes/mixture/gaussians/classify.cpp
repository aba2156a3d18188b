#include "nodes/mixture/gaussians/classify.h"

#include <kerf/room.h>

#include <numbers>
#include <numeric>

#include "nodes/clustering/enlarging.h"
#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/mixture/gaussians/classify.cpp"
#include <hwy/foreach_target.h>

#include "nodes/mixture/gaussians/posterior-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::mixture::HWY_NAMESPACE {

// What is known of a strip's pixels beforehand.
class Given {
 public:
  Given(const ClassifyOptions& options, Strip strip)
      : mask_(options.mask != nullptr ? strip.of(*options.mask) : nullptr),
        marks_(options.marks != nullptr ? strip.of(*options.marks) : nullptr),
        size_(strip.size) {}

  HWY_INLINE Lanes inside(Index x) const {
    if (mask_ == nullptr) return before(size_, x);
    return hn::And(before(size_, x), set_at(mask_, x));
  }
  HWY_INLINE Ints mark(Index x) const {
    return marks_ != nullptr ? hn::Load(i32, marks_ + x) : hn::Set(i32, -1);
  }

 private:
  const bool* mask_;
  const std::int32_t* marks_;
  Index size_;
};

void write_labels(const Posterior& posterior, Given given, Index size, int outside,
                  std::int32_t* labels) {
  for (Index x = 0; x < size; x += lanes()) {
    const Ints mark = given.mark(x);
    const Ints label = hn::IfThenElse(hn::Lt(mark, hn::Zero(i32)), posterior.likeliest(x), mark);
    hn::Store(hn::IfThenElse(hn::RebindMask(i32, given.inside(x)), label, hn::Set(i32, outside)),
              i32, labels + x);
  }
}

void write_probability(const Posterior& posterior, Given given, Index size, int k, int number,
                       float* to) {
  for (Index x = 0; x < size; x += lanes()) {
    const Floats root = posterior.root(k, x);
    const Floats mark = hn::ConvertTo(f32, given.mark(x));
    const Floats certain = hn::IfThenElseZero(hn::Eq(mark, splat(number)), splat(1));
    const Floats share = hn::Div(hn::Mul(root, root), posterior.sum(x));
    const Floats probability = hn::IfThenElse(hn::Lt(mark, splat(0)), share, certain);
    hn::Store(hn::IfThenElseZero(given.inside(x), probability), f32, to + x);
  }
}

// Adds to the log-likelihood in bits, and to the number of samples.
void add_likelihood(const Posterior& posterior, Given given, Index size, double* sums) {
  Floats bits = hn::Zero(f32);
  for (Index x = 0; x < size; x += lanes()) {
    bits = hn::Add(bits, hn::IfThenElseZero(given.inside(x), posterior.log2_density(x)));
    sums[1] += hn::CountTrue(f32, given.inside(x));
  }
  sums[0] += sum_of(bits);
}

void classify_strips(const Features& samples, Index begin, Index end, const Density& density,
                     int outside, const ClassifyOptions& options, Classified& found, double* sums) {
  Posterior posterior(density);
  const Strips strips(samples.grid());
  for (Index i = begin; i < end; ++i) {
    const Strip strip = strips[i];
    const Given given(options, strip);
    if (samples.channels() == 3) {
      posterior.evaluate<3>({samples, strip}, strip.size);
    } else {
      posterior.evaluate<0>({samples, strip}, strip.size);
    }
    features::require_finite(samples, strip, [&](Index x) {
      return options.mask == nullptr || strip.of(*options.mask)[x];
    });
    write_labels(posterior, given, strip.size, outside, strip.of(found.labels));
    if (!found.probability && !options.with_likelihood) continue;
    posterior.share();
    add_likelihood(posterior, given, strip.size, sums);
    for (int k = 0; found.probability && k < density.components(); ++k) {
      const int number = density.number_in_mixture(k);
      write_probability(posterior, given, strip.size, k, number,
                        strip.of(*found.probability, number));
    }
  }
}

}  // namespace kerf::mixture::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::mixture {

HWY_EXPORT(classify_strips);

namespace {

Classified room_for(const Grid& grid, const Mixture& mixture, const ClassifyOptions& options,
                    Context& context) {
  Classified room{Labels(grid, context)};
  if (!options.with_probability) return room;
  // With the copy that a writer makes.
  require_room_for_floats(2, "the probability", grid, mixture.components());
  room.probability.emplace(grid, std::max(mixture.components(), 1), context);
  return room;
}

}  // namespace

Classified classify(const Features& samples, const Mixture& mixture, const ClassifyOptions& options,
                    Context& context) {
  const Grid& grid = samples.grid();
  if (options.mask != nullptr) require_same_shape(options.mask->grid(), "mask", grid, "samples");
  const Density density = density_for(samples, mixture);
  Classified found = room_for(grid, mixture, options, context);
  for (int k = 0; found.probability && k < found.probability->channels(); ++k) {
    if (k < mixture.components() && mixture.weights[k] > 0) continue;
    for_strips(grid, context,
               [&](Strip strip) { std::fill_n(strip.of(*found.probability, k), strip.size, 0); });
  }
  const auto chunk = [&](Index begin, Index end) {
    std::vector<double> sums(2);
    HWY_DYNAMIC_DISPATCH(classify_strips)
    (samples, begin, end, density, mixture.components(), options, found, sums.data());
    return sums;
  };
  const Strips strips(grid);
  const std::vector<double> sums =
      context.reduce(strips.size(), strips.grain(), std::vector<double>(2), chunk, add_each);
  found.log_likelihood = sums[0] * std::numbers::ln2 / std::max(sums[1], 1.0);
  return found;
}

Classified classify_enlarged(const Features& samples, const Grid& grid, const Mixture& mixture,
                             const ClassifyOptions& options, Context& context) {
  Classified all = room_for(grid, mixture, options, context);
  std::vector<double> parts(grid.rows());  // Of the mean, at each band's first row.
  clustering::for_enlarged_bands(samples, grid, context, [&](const Features& band, Index row) {
    const Classified found = classify(band, mixture, options, context);
    clustering::paste_band(found.labels, row, all.labels);
    if (found.probability && all.probability)
      clustering::paste_band(*found.probability, row, *all.probability);
    parts[row] = found.log_likelihood * band.grid().rows() / grid.rows();
  });
  all.log_likelihood = std::accumulate(parts.begin(), parts.end(), 0.0);
  return all;
}

}  // namespace kerf::mixture
#endif
