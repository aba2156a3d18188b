#include "nodes/mixture/histograms.h"

#include <cmath>

#include "nodes/features/extremes.h"
#include "nodes/mixture/marked.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/mixture/histograms.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::mixture::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// cell = cell * bins + bin
void append_bins(const float* values, Index size, float low, float gain, int bins,
                 std::int32_t* HWY_RESTRICT cells) {
  const Floats last = splat(static_cast<float>(bins - 1));
  for (Index x = 0; x < size; x += lanes()) {
    const Floats place = hn::Mul(hn::Sub(hn::Load(f32, values + x), splat(low)), splat(gain));
    // The comparison also clears a NaN in the padding.
    const Floats bin = hn::IfThenElseZero(hn::Gt(place, splat(0)), hn::Min(place, last));
    const Ints earlier = hn::Mul(hn::Load(i32, cells + x), hn::Set(i32, bins));
    hn::Store(hn::Add(earlier, hn::ConvertTo(i32, bin)), i32, cells + x);
  }
}

}  // namespace kerf::mixture::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::mixture {

HWY_EXPORT(append_bins);

namespace {

constexpr double uniform_share = 0.01;

void span_samples(std::span<const Features> marked, Histograms& made) {
  for (int c = 0; c < marked[0].channels(); ++c) {
    features::Extremes found;
    for (const Features& table : marked) {
      for (const double value : std::span(table.row(0, c), table.grid().size()))
        found += {value, value};
    }
    const auto [low, high] = found;
    const double margin = high > low ? (high - low) / 4 : 1 + std::abs(low) / 1024;
    made.low.push_back(low - margin);
    made.high.push_back(high + margin);
  }
}

// By 1, 2, 1 along the axis whose bins are `stride` apart. Nothing is lost at the ends.
void smooth_bins(std::vector<double>& counts, Index bins, Index stride) {
  const std::vector<double> old = counts;
  for (Index block = 0; block < std::ssize(old); block += bins * stride) {
    for (Index i = block; i < block + (bins - 1) * stride; ++i) {
      const double flow = (old[i] - old[i + stride]) / 4;
      counts[i] -= flow;
      counts[i + stride] += flow;
    }
  }
}

std::vector<double> smoothed_counts(const Histograms& layout, const Features& marked, int table) {
  std::vector<double> counts(layout.cells());
  StripBuffer<std::int32_t> cells;
  const Strips strips(marked.grid());
  for (Index i = 0; i < strips.size(); ++i) {
    layout.find_cells(marked, strips[i], table, cells);
    for (const std::int32_t cell : std::span(cells.data(), strips[i].size)) ++counts[cell];
  }
  for (Index stride = 1; stride < layout.cells(); stride *= layout.bins) {
    smooth_bins(counts, layout.bins, stride);
    smooth_bins(counts, layout.bins, stride);
  }
  return counts;
}

}  // namespace

Index Histograms::cells() const {
  Index count = 1;
  for (int axis = 0; axis < channels() / tables(); ++axis) count *= bins;
  return count;
}

void Histograms::find_cells(const Features& samples, Strip strip, int table,
                            StripBuffer<std::int32_t>& to) const {
  to.fill(0);
  for (int c = table; c < table + channels() / tables(); ++c) {
    HWY_DYNAMIC_DISPATCH(append_bins)
    (strip.of(samples, c), strip.size, static_cast<float>(low[c]),
     static_cast<float>(bins / (high[c] - low[c])), bins, to.data());
  }
}

Histograms Histograms::from(const Value& value, Context& /*context*/) {
  Histograms read{number<int>(value["bins"]), Array(value["low"]).to_vector<double>(),
                  Array(value["high"]).to_vector<double>(),
                  Array(value["shares"]).to_vector<float>()};
  const auto is_share = [](float share) { return share >= 0 && share <= 1; };
  if (read.bins < 1 || read.bins > most_bins || read.low.empty() || read.shares.empty() ||
      !std::ranges::equal(read.low, read.high, std::less()) ||
      std::ssize(read.shares) % (read.tables() * read.cells()) != 0 ||
      !std::ranges::all_of(read.shares, is_share)) {
    throw Error("histograms need from 1 to ", most_bins,
                " bins, a 'low' below a 'high' for each channel, and whole tables of 'shares' "
                "from 0 to 1.");
  }
  return read;
}

Value Histograms::value() const {
  return Value::record(type.name,
                       {{"bins", to_value(bins)},
                        {"low", Array::of(low).value()},
                        {"high", Array::of(high).value()},
                        {"shares", Array::of(shares, {labels(), tables(), cells()}).value()}});
}

Histograms learn_histograms(const Features& samples, const Seeds& seeds, int bins,
                            Context& context) {
  const std::vector<Features> marked = marked_samples(samples, seeds, context);
  Histograms made{bins, {}, {}, {}};
  span_samples(marked, made);
  const Index cells = made.cells();
  const Index tables = std::ssize(marked) * made.tables();
  made.shares.resize(tables * cells);
  context.parallel_for(tables, 1, [&](Index i, Index /*end*/) {
    const Features& own = marked[i / made.tables()];
    const auto counts = smoothed_counts(made, own, static_cast<int>(i % made.tables()));
    const auto total = static_cast<double>(own.grid().size());
    const double gain = total > 0 ? (1 - uniform_share) / total : 0;
    const double floor = (total > 0 ? uniform_share : 1) / static_cast<double>(cells);
    for (Index cell = 0; cell < cells; ++cell) {
      made.shares[i * cells + cell] = static_cast<float>(floor + gain * counts[cell]);
    }
  });
  return made;
}

}  // namespace kerf::mixture
#endif
