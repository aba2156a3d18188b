#include "nodes/mixture/means.h"

#include <cmath>

#include "nodes/clustering/sums.h"
#include "nodes/features/finite.h"
#include "nodes/features/points.h"
#include "nodes/features/units.h"

namespace kerf::mixture {
namespace {

clustering::LabelSums checked_sums(const Features& samples, const Labels& labels, Index count,
                                   const char* role, Context& context) {
  require_same_shape(labels.grid(), role, samples.grid(), "samples");
  for_strips(labels.grid(), context, [&](Strip strip) {
    features::require_finite(samples, strip);
    const std::int32_t* first = strip.of(labels);
    std::uint32_t highest = 0;
    for (const std::uint32_t label : std::span(first, strip.size)) {
      highest = std::max(highest, label);
    }
    if (highest < count) return;
    const auto wrong = static_cast<std::int32_t>(highest);
    const Index x = std::find(first, first + strip.size, wrong) - first;
    throw Error("'", role, "' is ", wrong, " at ",
                features::place(labels.grid(), strip.row, strip.x + x), ", but must be from 0 to ",
                count - 1, ".");
  });
  return clustering::sum_by_label(clustering::Weighted(samples), labels, count, context);
}

// Lowers each row's gap to its squared distance from `mean`.
void narrow_gaps(std::span<const double> rows, const double* mean, std::vector<double>& gaps) {
  const Index channels = std::ssize(rows) / std::ssize(gaps);
  for (Index row = 0; row < std::ssize(gaps); ++row) {
    gaps[row] =
        std::min(gaps[row], features::squared_distance(&rows[row * channels], mean, channels));
  }
}

}  // namespace

std::vector<double> label_means(const Features& samples, const Labels& labels, Index count,
                                std::span<const double> start, Context& context) {
  const clustering::LabelSums sums = checked_sums(samples, labels, count, "labels", context);
  const int channels = samples.channels();
  std::vector<double> means(count * channels);
  for (int c = 0; c < channels; ++c) {
    double overall = 0;
    for (Index l = 0; l < count; ++l) {
      const double share = sums.weight(l) / static_cast<double>(samples.grid().size());
      if (share > 0) overall += share * sums.mean(l, c);
    }
    for (Index l = 0; l < count; ++l) {
      const double fallback = start.empty() ? overall : start[l * channels + c];
      means[l * channels + c] = sums.weight(l) > 0 ? sums.mean(l, c) : fallback;
    }
  }
  return means;
}

std::vector<double> marked_means(const Features& samples, const Seeds& seeds,
                                 std::span<const double> spare, Context& context) {
  const int channels = samples.channels();
  const Index count = std::ssize(spare) / channels;
  const auto sums = checked_sums(samples, Labels(seeds, context), count + 1, "seeds", context);
  std::vector<double> means(spare.begin(), spare.end());
  if (sums.weight(0) == static_cast<double>(samples.grid().size())) return means;
  std::vector<double> gaps(count, HUGE_VAL);
  for (Index l = 0; l < count; ++l) {
    if (sums.weight(l + 1) == 0) continue;
    for (int c = 0; c < channels; ++c) means[l * channels + c] = sums.mean(l + 1, c);
    narrow_gaps(spare, &means[l * channels], gaps);
  }
  for (Index l = 0; l < count; ++l) {
    if (sums.weight(l + 1) > 0) continue;
    const Index farthest = std::ranges::max_element(gaps) - gaps.begin();
    std::copy_n(&spare[farthest * channels], channels, &means[l * channels]);
    narrow_gaps(spare, &means[l * channels], gaps);
  }
  return means;
}

std::vector<double> black_to_white(Index labels, int channels) {
  std::vector<double> means;
  for (Index l = 0; l < labels; ++l) {
    means.insert(means.end(), channels, 255.0 * l / std::max<Index>(labels - 1, 1));
  }
  return means;
}

std::vector<double> means_from(const Array& stated, Index labels, const Features& samples,
                               std::string_view role) {
  const int channels = samples.channels();
  const std::vector<double> numbers = stated.to_vector<double>();
  if (stated.size() != labels && stated.size() != labels * channels) {
    throw Error("'", role, "' has ", stated.size(), " numbers, but needs one for each of the ",
                labels, " labels", channels > 1 ? concat(", or ", channels, " for each.") : ".");
  }
  std::vector<double> means;
  for (const double mean : numbers) {
    if (!(std::abs(mean) <= 1e15)) {
      throw Error("'", role, "' holds ", mean, ", but must be finite and at most 1e15 in size.");
    }
    means.insert(means.end(), stated.size() == labels ? channels : 1, mean);
  }
  return features::from_file_units(means, channels, samples.recipe);
}

Array stated_means(const std::vector<double>& means, const Features& samples) {
  const int channels = samples.channels();
  return Array::of(features::to_file_units(means, channels, samples.recipe),
                   {std::ssize(means) / channels, channels});
}

}  // namespace kerf::mixture
