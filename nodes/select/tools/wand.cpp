#include "nodes/select/tools/wand.h"

#include <cmath>
#include <functional>

#include "nodes/features/finite.h"
#include "nodes/select/tools/color_range.h"
#include "nodes/select/tools/places.h"
#include "nodes/select/tools/ready_rows.h"

namespace kerf::select {
namespace {

// A bit for each pixel. Clear words lie round the rows and slices, so each word has neighbours.
class BitGrid {
 public:
  BitGrid(const Grid& grid, Context& context)
      : height_(grid.height()),
        pitch_(((grid.width() + 63) / 64 + 1) | 1),  // Odd, so that a column uses all cache sets.
        slice_pitch_(grid.depth() > 1 ? (height_ + 1) * pitch_ : 0),
        words_(grid.depth() * (height_ + 1) * pitch_ + 2 * margin(), context) {
    std::fill(words_.begin(), words_.end(), 0);
  }

  Word* words() const { return words_.data(); }
  Index pitch() const { return pitch_; }
  Index slice_pitch() const { return slice_pitch_; }  // 0 in a picture.
  Index first_word(Index row) const { return margin() + (row + row / height_) * pitch_; }
  Word* row(Index row) const { return words() + first_word(row); }
  Index row_of(Index word) const {
    const Index padded = (word - margin()) / pitch_;
    return padded - padded / (height_ + 1);
  }
  // As far as a word's farthest neighbour.
  Index margin() const { return std::max(pitch_, slice_pitch_); }

 private:
  Index height_;
  Index pitch_;
  Index slice_pitch_;
  Buffer<Word> words_;
};

std::vector<Interval> intervals_around(const Image& image, Place place,
                                       const WandOptions& options) {
  std::vector<Interval> intervals;
  for (int c = 0; c < image.channels(); ++c) {
    double sample = 0;
    image.read_part(place.row, place.x, 1, c, &sample);
    if (!std::isfinite(sample)) {
      throw Error(features::place(image.grid(), place.row, place.x), " is ", sample,
                  ", so it has no colour to select by.");
    }
    const bool is_alpha = c == image.colors();
    if (is_alpha && sample == 0) {
      constexpr double inf = std::numeric_limits<double>::infinity();
      std::ranges::fill(intervals, Interval{-inf, inf});
    }
    const double span =
        is_alpha ? opaque(image.data().dtype()) : options.levels.white - options.levels.black;
    const double reach = options.tolerance * span / 255;
    intervals.push_back({sample - reach, sample + reach});
  }
  return intervals;
}

// The runs of `open` that hold any of the `seeds`, which are all open.
Word runs_holding(Word seeds, Word open) {
  seeds |= ((open + seeds) ^ open) & open;  // A carry goes to the top of its run.
  for (int step = 1; step < 64; step *= 2) {
    seeds |= (seeds >> step) & open;
    open &= open >> step;
  }
  return seeds;
}

class Flood {
 public:
  Flood(const Image& image, Context& context)
      : image_(image), context_(context), open_(image.grid(), context) {}

  void add_region(Place start, std::span<const Interval> intervals, const BitGrid& selected) {
    ReadyRows ready(image_.grid().rows());
    Word* const open = open_.words();
    Word* const taken = selected.words();
    const Index pitch = open_.pitch();
    const Index slice_pitch = open_.slice_pitch();
    Span safe = prepare(start.row, intervals, ready);
    // One gain leads to fewer new ones than this. Making room at once keeps calls out of `enter`.
    const Index room = 4 * pitch + 2;
    std::vector<Gain> gains(2 * room);
    Gain* top = gains.data();
    const auto enter = [&](Index word, Word from) __attribute__((always_inline)) {
      const Word free = open[word];
      Word bits = from & free;
      if (bits == 0) return;
      if ((((bits << 1) | (bits >> 1)) & (free ^ bits)) != 0) bits = runs_holding(bits, free);
      open[word] = free ^ bits;
      taken[word] |= bits;
      Index first = word;
      Index last = word;
      if (bits == full) {
        for (; open[first - 1] == full; taken[first] = full) open[--first] = 0;
        for (; open[last + 1] == full; taken[last] = full) open[++last] = 0;
      }
      *top++ = {first, last, bits};
    };
    enter(open_.first_word(start.row) + start.x / 64, Word{1} << start.x % 64);
    while (top != gains.data()) {
      // One by one: a copy of the whole would have to wait for the stores that made it.
      const Index first = (--top)->first;
      const Index last = top->last;
      const Word bits = top->bits;
      if (const Index size = top - gains.data(); size + room > std::ssize(gains)) {
        gains.resize(2 * gains.size());
        top = gains.data() + size;
      }
      if (first < safe.begin || first >= safe.end) {
        safe = prepare(open_.row_of(first), intervals, ready);
      }
      for (Index word = first; word <= last; ++word) {
        enter(word - pitch, bits);
        enter(word + pitch, bits);
        if (slice_pitch == 0) continue;
        enter(word - slice_pitch, bits);
        enter(word + slice_pitch, bits);
      }
      enter(first - 1, bits << 63);
      enter(last + 1, bits >> 63);
    }
  }

  void add_everywhere(std::span<const Interval> intervals, const BitGrid& selected) {
    context_.for_rows(image_.grid(), [&](Index row) {
      Word* bits = open_.row(row);
      match_row(image_, row, intervals, bits);
      std::transform(bits, bits + open_.pitch(), selected.row(row), selected.row(row),
                     std::bit_or());
    });
  }

 private:
  static constexpr Word full = ~Word{0};

  // Pixels just taken, whose neighbours are yet to be tried: some of one word, or all of several.
  struct Gain {
    Index first;
    Index last;
    Word bits;
  };
  struct Span {
    Index begin;
    Index end;
  };

  // Matches the rows round this one. Returns the words whose neighbours are all matched.
  Span prepare(Index row, std::span<const Interval> intervals, ReadyRows& ready) const {
    const Grid& grid = image_.grid();
    const Index reach = grid.depth() > 1 ? grid.height() : 1;
    ready.cover(row - reach, row + reach + 1, [&](Index first, Index end) {
      context_.parallel_for(end - first, Context::row_grain(grid), [&](Index from, Index to) {
        for (Index i = first + from; i < first + to; ++i) {
          match_row(image_, i, intervals, open_.row(i));
        }
      });
    });
    return {open_.first_word(ready.begin() == 0 ? 0 : ready.begin() + reach),
            open_.first_word(ready.end() == grid.rows() ? grid.rows() : ready.end() - reach)};
  }

  const Image& image_;
  Context& context_;
  BitGrid open_;  // Like pixels that are not yet taken.
};

}  // namespace

Mask magic_wand(const Image& image, const Points& points, const WandOptions& options,
                Context& context) {
  const Grid& grid = image.grid();
  const std::vector<Place> places = places_of(points, grid);
  const BitGrid selected(grid, context);
  Flood flood(image, context);
  for (const Place place : places) {
    const std::vector<Interval> intervals = intervals_around(image, place, options);
    if (options.contiguous) {
      flood.add_region(place, intervals, selected);
    } else {
      flood.add_everywhere(intervals, selected);
    }
  }
  Mask mask(grid, context);
  context.for_rows(grid,
                   [&](Index row) { unpack_row(selected.row(row), grid.width(), mask.row(row)); });
  return mask;
}

}  // namespace kerf::select
