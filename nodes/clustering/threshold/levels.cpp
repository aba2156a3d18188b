#include "nodes/clustering/threshold/levels.h"

#include <kerf/strips.h>

#include <cmath>

#include "nodes/clustering/threshold/otsu.h"
#include "nodes/features/extremes.h"

namespace kerf::clustering {
namespace {

constexpr Index most_to_sort = 32768;
constexpr Index coarse_bins = 8192;
constexpr Index opened_around_cut = 3;

// The values under the mask.
class Population {
 public:
  Population(const Field& values, const Mask* mask) : values_(values), mask_(mask) {}

  // Folds the values, as T, into copies of `empty` with `add(part, values)`, and those into one.
  template <class T, class Part, class Add, class Join>
  Part fold(const Part& empty, Context& context, const Add& add, const Join& join) const {
    const Strips strips(values_.grid());
    // A part may be a large histogram, so there are few of them.
    const Index grain = std::max(16 * strips.grain(), strips.size() / 32);
    const auto chunk = [&](Index begin, Index end) {
      Part part = empty;
      StripBuffer<T> read;
      for (Index i = begin; i < end; ++i) add(part, read_strip(strips[i], read.data()));
      return part;
    };
    return context.reduce(strips.size(), grain, empty, chunk, join);
  }

 private:
  template <class T>
  std::span<const T> read_strip(Strip strip, T* to) const {
    values_.read_part(strip.row, strip.x, strip.size, 0, to);
    if (mask_ == nullptr) return {to, to + strip.size};
    const bool* set = strip.of(*mask_);
    Index size = 0;
    for (Index x = 0; x < strip.size; ++x) {
      to[size] = to[x];
      size += set[x] ? 1 : 0;
    }
    return {to, to + size};
  }

  const Field& values_;
  const Mask* mask_;
};

template <class T>
void add_all(std::vector<T>& total, const std::vector<T>& part) {
  for (std::size_t i = 0; i < total.size(); ++i) total[i] += part[i];
}

// A bin for each value of an integer of up to 16 bits.
std::vector<Bin> count_integers(const Population& population, DType dtype, Context& context) {
  const int size = 1 << (8 * size_of(dtype));
  const int lowest = dtype == KERF_INT8 || dtype == KERF_INT16 ? -size / 2 : 0;
  // Neighbours are often equal. Counted apart, they need not wait for each other.
  const Index copies = size == 256 ? 4 : 1;
  const auto add = [=](std::vector<Index>& counts, std::span<const std::int32_t> values) {
    for (Index x = 0; x < std::ssize(values); ++x) {
      ++counts[(values[x] - lowest) * copies + (x & (copies - 1))];
    }
  };
  const auto counts = population.fold<std::int32_t>(std::vector<Index>(size * copies), context, add,
                                                    add_all<Index>);
  std::vector<Bin> bins;
  for (int i = 0; i < size; ++i) {
    Bin bin{static_cast<double>(lowest + i), 0};
    for (Index copy = 0; copy < copies; ++copy) bin.count += counts[i * copies + copy];
    if (bin.count > 0) bins.push_back(bin);
  }
  return bins;
}

struct Extent {
  void operator+=(const Extent& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
    sum += other.sum;
    count += other.count;
  }

  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
  double sum = 0;  // Of the distances above the lowest value of all.
  Index count = 0;
};

// Equal bins over the whole range, any of which can be opened into a bin for each of its values.
class Histogram {
 public:
  Histogram(const Population& population, Context& context) : population_(population) {
    const auto widen = [](Extent& extent, std::span<const double> values) {
      const auto [low, high] = features::extremes_of(values);
      extent += {low, high, 0, std::ssize(values)};
    };
    whole_ = population.fold<double>(Extent{}, context, widen,
                                     [](Extent& total, const Extent& part) { total += part; });
    scale_ = (coarse_bins - 1) / std::max(whole_.high - whole_.low, 1e-300);
    const auto add = [&](std::vector<Extent>& bins, std::span<const double> values) {
      for (const double value : values)
        bins[bin_of(value)] += {value, value, value - whole_.low, 1};
    };
    coarse_ = population.fold<double>(coarse_, context, add, add_all<Extent>);
  }

  Index samples() const { return whole_.count; }

  // An opened bin's mean is its value.
  std::vector<Bin> bins() const {
    std::vector<Bin> bins = opened_;
    for (const Extent& bin : coarse_) {
      if (bin.count == 0) continue;
      const double mean = whole_.low + bin.sum / static_cast<double>(bin.count);
      bins.push_back({std::clamp(mean, bin.low, bin.high), bin.count});
    }
    std::inplace_merge(bins.begin(), bins.begin() + std::ssize(opened_), bins.end(), ascending);
    return bins;
  }

  // Opens the bins in which these values lie. Returns whether that changed anything.
  bool open(std::span<const Bin> near, Context& context) {
    std::vector<std::uint8_t> wanted(coarse_bins);
    for (const Bin& bin : near) {
      Extent& coarse = coarse_[bin_of(bin.mean)];
      if (coarse.low >= coarse.high) continue;
      wanted[bin_of(bin.mean)] = 1;
      coarse = {};
    }
    if (std::find(wanted.begin(), wanted.end(), 1) == wanted.end()) return false;
    const auto collect = [&](std::vector<Bin>& found, std::span<const double> values) {
      for (const double value : values) {
        if (wanted[bin_of(value)] != 0) append(found, {value, 1});
      }
    };
    const auto join = [](std::vector<Bin>& total, const std::vector<Bin>& part) {
      total.insert(total.end(), part.begin(), part.end());
    };
    std::vector<Bin> found = population_.fold<double>(std::vector<Bin>(), context, collect, join);
    join(found, std::exchange(opened_, {}));
    std::sort(found.begin(), found.end(), ascending);
    for (const Bin& bin : found) append(opened_, bin);
    return true;
  }

 private:
  static bool ascending(const Bin& a, const Bin& b) { return a.mean < b.mean; }
  static void append(std::vector<Bin>& bins, const Bin& bin) {
    if (bins.empty() || bins.back().mean != bin.mean) return bins.push_back(bin);
    bins.back().count += bin.count;
  }
  Index bin_of(double value) const { return static_cast<Index>((value - whole_.low) * scale_); }

  const Population& population_;
  Extent whole_;
  double scale_;
  std::vector<Extent> coarse_{coarse_bins};
  std::vector<Bin> opened_;
};

std::vector<double> levels_at(std::span<const Index> cuts, std::span<const Bin> bins) {
  std::vector<double> levels;
  for (const Index cut : cuts) levels.push_back(bins[cut].mean);
  return levels;
}

}  // namespace

std::vector<double> otsu_levels(const Field& values, const Mask* mask, int classes,
                                Context& context) {
  const Population population(values, mask);
  if (const DType dtype = values.data().dtype(); size_of(dtype) <= 2) {
    const std::vector<Bin> bins = count_integers(population, dtype, context);
    return levels_at(otsu_cuts(bins, classes, context), bins);
  }
  Histogram histogram(population, context);
  if (histogram.samples() <= most_to_sort) histogram.open(histogram.bins(), context);
  for (;;) {
    const std::vector<Bin> bins = histogram.bins();
    const std::vector<Index> cuts = otsu_cuts(bins, classes, context);
    std::vector<Bin> near;
    for (const Index cut : cuts) {
      near.insert(near.end(), bins.begin() + std::max<Index>(cut + 1 - opened_around_cut, 0),
                  bins.begin() + std::min(cut + 1 + opened_around_cut, std::ssize(bins)));
    }
    if (!histogram.open(near, context)) return levels_at(cuts, bins);
  }
}

}  // namespace kerf::clustering
