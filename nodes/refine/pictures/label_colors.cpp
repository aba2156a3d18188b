#include "nodes/refine/pictures/label_colors.h"

#include <kerf/strips.h>

#include <cmath>

#include "nodes/refine/eight_bit.h"

namespace kerf::refine {
namespace {

struct LabelSpan {
  void operator+=(const LabelSpan& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }

  std::int32_t low = std::numeric_limits<std::int32_t>::max();
  std::int32_t high = std::numeric_limits<std::int32_t>::min();
};

// Labels that index a table of `count` rows once `low` is taken off.
struct Slots {
  Labels labels;
  std::int32_t low;
  Index count;
};

// Labels that lie far apart are replaced by their ranks.
Slots slots_of(const Labels& labels, Context& context) {
  const Grid& grid = labels.grid();
  const LabelSpan span = sum_strips(grid, context, [&](Strip strip) {
    LabelSpan part;
    for (const std::int32_t label : std::span(strip.of(labels), strip.size)) part += {label, label};
    return part;
  });
  const Index count = std::max<Index>(0, Index{span.high} - span.low + 1);
  if (count <= grid.size() + 1) return {labels, span.low, count};
  std::vector<std::int32_t> known;
  for (Index row = 0; row < grid.rows(); ++row) {
    std::unique_copy(labels.row(row), labels.row(row) + grid.width(), std::back_inserter(known));
  }
  std::sort(known.begin(), known.end());
  known.erase(std::unique(known.begin(), known.end()), known.end());
  Labels ranks(grid, context);
  for_strips(grid, context, [&](Strip strip) {
    std::transform(strip.of(labels), strip.of(labels) + strip.size, strip.of(ranks),
                   [&](std::int32_t label) {
                     return std::lower_bound(known.begin(), known.end(), label) - known.begin();
                   });
  });
  return {ranks, 0, std::ssize(known)};
}

// A colour and a spare byte, so that a pixel is one store.
using Paint = std::array<std::uint8_t, 4>;

template <int Colors>
Image paint_slots(const Slots& slots, const Buffer<Paint>& paints, const Mask* mask,
                  Context& context) {
  const Grid& grid = slots.labels.grid();
  const Field out = interleaved_field(grid, Colors, KERF_UINT8, context);
  for_strips(grid, context, [&](Strip strip) {
    std::array<std::uint8_t, Colors * Strip::max_size + 3> bytes;
    const std::int32_t* labels = strip.of(slots.labels);
    const Paint* table = paints.data();
    for (Index i = 0, low = slots.low; i < strip.size; ++i) {
      std::memcpy(&bytes[Colors * i], &table[labels[i] - low], sizeof(Paint));
    }
    for (Index i = 0; mask != nullptr && i < strip.size; ++i) {
      if (!strip.of(*mask)[i]) std::fill_n(&bytes[Colors * i], Colors, 0);
    }
    std::copy_n(bytes.data(), Colors * strip.size,
                writable_row<std::uint8_t>(out, strip.row) + Colors * strip.x);
  });
  return Image(out);
}

template <int Colors>
Image paint_means(const Image& bytes, const Slots& slots, const Mask* mask, Context& context) {
  using Sums = std::array<Index, Colors + 1>;
  const Grid& grid = bytes.grid();
  // Integers add up the same in any order, so the bands may follow the threads.
  const Index bands =
      std::clamp<Index>(grid.size() / (8 * slots.count + 65536), 1, context.threads());
  const Buffer<Sums> sums(bands * slots.count, context);
  std::fill(sums.begin(), sums.end(), Sums{});
  context.parallel_for(bands, 1, [&](Index band, Index /*end*/) {
    Sums* own = &sums[band * slots.count];
    for (Index row = band * grid.rows() / bands; row < (band + 1) * grid.rows() / bands; ++row) {
      const auto* pixels = reinterpret_cast<const std::uint8_t*>(bytes.row_bytes(row));
      const std::int32_t* labels = slots.labels.row(row);
      const bool* set = mask != nullptr ? mask->row(row) : nullptr;
      for (Index x = 0, width = grid.width(), low = slots.low; x < width; ++x) {
        if (set != nullptr && !set[x]) continue;
        Sums& sum = own[labels[x] - low];
        for (int c = 0; c < Colors; ++c) sum[c] += pixels[Colors * x + c];
        ++sum[Colors];
      }
    }
  });
  const Buffer<Paint> means(slots.count, context);
  for (Index slot = 0; slot < slots.count; ++slot) {
    Sums sum{};
    for (Index i = slot; i < sums.size(); i += slots.count) {
      for (int c = 0; c <= Colors; ++c) sum[c] += sums[i][c];
    }
    const Index area = std::max<Index>(1, sum[Colors]);
    for (int c = 0; c < Colors; ++c) means[slot][c] = (sum[c] + area / 2) / area;
  }
  return paint_slots<Colors>(slots, means, mask, context);
}

}  // namespace

// Hues a golden angle apart, from red, so that labels with close numbers differ most.
Color label_color(std::int32_t label) {
  if (label == 0) return {};
  const std::uint32_t n = static_cast<std::uint32_t>(label) - 1;
  const float hue = static_cast<float>(n * 0x61C88647U) * (6 * 0x1p-32F);
  const auto brightest = static_cast<float>(245 - 35 * (n / 3 % 3));
  const auto darkest = static_cast<float>(40 + 55 * (n / 4 % 2));
  const auto channel = [&](float ramp) {
    return static_cast<std::uint8_t>(std::lerp(darkest, brightest, std::clamp(ramp, 0.0F, 1.0F)));
  };
  return {channel(std::abs(hue - 3) - 1), channel(2 - std::abs(hue - 2)),
          channel(2 - std::abs(hue - 4))};
}

Image label_colors(const Labels& labels, std::int32_t first, const Mask* mask, Context& context) {
  const Grid& grid = labels.grid();
  if (mask != nullptr) require_same_shape(mask->grid(), "mask", grid, "labels");
  const Field out = interleaved_field(grid, 3, KERF_UINT8, context);
  for_strips(grid, context, [&](Strip strip) {
    const std::int32_t* from = strip.of(labels);
    Color* to = writable_row<Color>(out, strip.row) + strip.x;
    Color color{};
    for (Index i = 0; i < strip.size; ++i) {
      if (i == 0 || from[i] != from[i - 1]) {
        color = label_color(static_cast<std::int32_t>(Index{from[i]} - first + 1));
      }
      to[i] = mask == nullptr || strip.of(*mask)[i] ? color : Color{};
    }
  });
  return Image(out);
}

Image mean_colors(const Image& image, const Labels& labels, const Mask* mask, Context& context) {
  require_same_shape(labels.grid(), "labels", image.grid(), "image");
  if (mask != nullptr) require_same_shape(mask->grid(), "mask", image.grid(), "image");
  const Image bytes = eight_bit(image, image.colors() >= 3 ? 3 : 1, false, context);
  const Slots slots = slots_of(labels, context);
  return bytes.colors() == 3 ? paint_means<3>(bytes, slots, mask, context)
                             : paint_means<1>(bytes, slots, mask, context);
}

}  // namespace kerf::refine
