#include "nodes/restore/windows.h"

#include <cmath>
#include <numbers>

#include "nodes/features/finite.h"
#include "nodes/features/lines.h"
#include "nodes/restore/window_kernel.h"

namespace kerf::restore {
namespace {

constexpr int most_layers = 4;

Index parts_of(Index length, Index part) { return (length + part - 1) / part; }

// b a | a b c | c b
Index reflected(Index at, Index length) {
  if (at >= 0 && at < length) return at;
  const Index turn = (at < 0 ? -1 - at : at) % (2 * length);
  return turn < length ? turn : 2 * length - 1 - turn;
}

// The planes that are transformed together: channels of one slice, or slices of a grey volume.
struct Layers {
  Layers(const Features& image, Index begin, Index end)
      : channels(image.channels()),
        height(image.grid().height()),
        first(begin),
        count(static_cast<int>(end - begin)) {
    for (int k = 0; k < count; ++k) {
      for (int i = 0; i < count; ++i) {
        cosines[k][i] = static_cast<float>(std::sqrt((k == 0 ? 1.0 : 2.0) / count) *
                                           std::cos(std::numbers::pi * k * (i + 0.5) / count));
      }
    }
  }

  Index row(int layer, Index y) const { return (first + layer) / channels * height + y; }
  int channel(int layer) const { return static_cast<int>((first + layer) % channels); }

  int channels;
  Index height;
  Index first;  // Counting the channels of each slice in turn.
  int count;
  std::array<std::array<float, most_layers>, most_layers> cosines{};  // The DCT across them.
};

std::vector<Layers> layers_of(const Features& image, int phase) {
  const Index planes = image.grid().depth() * image.channels();
  const bool is_grey = image.channels() == 1;
  const Index run = is_grey ? planes : image.channels();
  std::vector<Layers> all;
  for (Index start = 0; start < planes; start += run) {
    for (Index i = is_grey ? -(phase % most_layers) : 0; i < run; i += most_layers) {
      all.emplace_back(image, start + std::max<Index>(i, 0),
                       start + std::min(i + most_layers, run));
    }
  }
  return all;
}

class TileJob {
 public:
  TileJob(const Tile& tile, const Layers& layers, Context& context)
      : tile_(tile),
        layers_(layers),
        memory_((2 * layers.count + 1) * Tile::max_size + window_scratch_size, context) {}

  // Plane first + k gets frequency k across the layers.
  void read(const Features& from, int first) const {
    const Index width = from.grid().width();
    const Index left = tile_.x - window_side;
    const Index size = tile_.width + Index{2} * window_side;
    const Index begin = std::max<Index>(0, -left);
    const Index end = std::min(size, width - left);
    std::array<const float*, most_layers> rows{};
    for (Index y = 0; y < tile_.height + Index{2} * window_side; ++y) {
      const Index source = reflected(tile_.y + y - window_side, layers_.height);
      for (int i = 0; i < layers_.count; ++i) {
        rows[i] = from.row(layers_.row(i, source), layers_.channel(i)) + left + begin;
      }
      for (int k = 0; k < layers_.count; ++k) {
        float* line = plane(first + k) + y * Tile::pitch;
        features::weighted_sum(std::span(rows).first(layers_.count), layers_.cosines[k].data(),
                               end - begin, line + begin);
        for (Index x = 0; x < begin; ++x) line[x] = line[reflected(left + x, width) - left];
        for (Index x = end; x < size; ++x) line[x] = line[reflected(left + x, width) - left];
        std::fill(line + size, line + Tile::pitch, 0.0F);
      }
    }
  }

  // Each result takes the place of the plane before.
  void sparsify(const Features& from, const SparsifyOptions& options) const {
    const int count = layers_.count;
    read(from, 1);
    if (options.pilot != nullptr) read(*options.pilot, count + 1);
    for (int k = 0; k < count; ++k) {
      const float* pilot = options.pilot != nullptr ? plane(count + 1 + k) : nullptr;
      sparsify_tile(tile_, options, plane(k + 1), pilot, plane(k), plane(2 * count + 1));
    }
  }

  void write(const Features& from, const SparsifyOptions& options, Features& to) const {
    const int count = layers_.count;
    const Mask* kept = options.kept;
    for (int i = 0; i < count; ++i) {
      std::array<const float*, most_layers + 1> rows{};
      std::array<float, most_layers + 1> weights{};
      for (int k = 0; k < count; ++k) weights[k] = options.stride * layers_.cosines[k][i];
      weights[count] = 1 - options.stride;
      const int channel = layers_.channel(i);
      for (Index y = 0; y < tile_.height; ++y) {
        const Strip part{layers_.row(i, tile_.y + y), tile_.x, tile_.width};
        for (int k = 0; k < count; ++k) rows[k] = plane(k) + (y + window_side) * Tile::pitch;
        rows[count] = part.of(from, channel);
        float* target = part.of(to, channel);
        float* line = kept != nullptr ? plane(count) : target;
        features::weighted_sum(std::span(rows).first(count + 1), weights.data(), part.size, line);
        if (kept != nullptr) features::choose(part.of(*kept), target, line, part.size, target);
      }
    }
  }

 private:
  float* plane(int i) const { return &memory_[i * Tile::max_size]; }

  Tile tile_;
  const Layers& layers_;
  Buffer<float> memory_;
};

bool covers(const Mask& mask, const Tile& tile, const Layers& layers) {
  for (Index i = 0; i < layers.count * tile.height; ++i) {
    const Index row = layers.row(static_cast<int>(i / tile.height), tile.y + i % tile.height);
    if (std::memchr(mask.row(row) + tile.x, 0, tile.width) != nullptr) return false;
  }
  return true;
}

}  // namespace

void sparsify(const Features& from, const SparsifyOptions& options, Features& to,
              Context& context) {
  const Grid& grid = from.grid();
  const Index across = parts_of(grid.width(), Tile::max_width);
  const Index tiles = across * parts_of(grid.height(), Tile::max_height);
  const std::vector<Layers> all = layers_of(from, options.phase);
  context.parallel_for(tiles * std::ssize(all), 1, [&](Index i, Index /*end*/) {
    const Layers& layers = all[i / tiles];
    const Index x = i % across * Tile::max_width;
    const Index y = i % tiles / across * Tile::max_height;
    const Tile tile{x, y, std::min(Tile::max_width, grid.width() - x),
                    std::min(Tile::max_height, grid.height() - y)};
    if (options.kept != nullptr && covers(*options.kept, tile, layers)) return;
    const TileJob job(tile, layers, context);
    job.sparsify(from, options);
    job.write(from, options, to);
  });
}

Features denoise(const Features& image, double noise, Context& context) {
  features::require_finite(image, nullptr, context);
  if (noise == 0) return image;
  // A window that is larger than the picture sees the same noise several times.
  for (const Index length : {image.grid().width(), image.grid().height()}) {
    noise *= std::sqrt(window_side / std::clamp<double>(length, 1, window_side));
  }
  Features pilot(image.grid(), image.channels(), context);
  sparsify(image, {.threshold = 2.7 * noise, .row_step = 4}, pilot, context);
  Features clean(image.grid(), image.channels(), context);
  sparsify(image, {.threshold = 0.9 * noise, .row_step = 4, .phase = 2, .pilot = &pilot}, clean,
           context);
  return clean;
}

}  // namespace kerf::restore
