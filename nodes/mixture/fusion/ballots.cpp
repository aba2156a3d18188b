#include "nodes/mixture/fusion/ballots.h"

#include <unordered_map>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/mixture/fusion/ballots.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/bits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::mixture::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// Writes where the runs end in which no row changes. Returns their number.
Index find_run_ends(std::span<const std::int32_t* const> rows, Index size, std::int32_t* ends) {
  Index count = 0;
  for (Index x = 0; x < size; x += lanes()) {
    Ints changes = hn::Zero(i32);
    for (const std::int32_t* row : rows) {
      changes = hn::Or(changes, hn::Xor(hn::Load(i32, row + x), hn::LoadU(i32, row + x + 1)));
    }
    const Lanes last =
        hn::And(hn::RebindMask(f32, hn::Ne(changes, hn::Zero(i32))), before(size - 1, x));
    store_chosen(positions_from(x + 1), last, ends + count);
    count += count_of(last);
  }
  ends[count] = static_cast<std::int32_t>(size);
  return count + 1;
}

}  // namespace kerf::mixture::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::mixture {

HWY_EXPORT(find_run_ends);

namespace {

// Numbers ballots in order of first appearance, by open addressing.
class Tally {
 public:
  explicit Tally(Index raters) : raters_(raters), slots_(64, -1) {}

  std::int32_t add(const std::int32_t* ballot, double count) {
    if (2 * pixels.size() >= slots_.size()) grow();
    std::int32_t& slot = slot_for(ballot);
    if (slot < 0) {
      slot = static_cast<std::int32_t>(pixels.size());
      votes.insert(votes.end(), ballot, ballot + raters_);
      pixels.push_back(0);
    }
    pixels[slot] += count;
    return slot;
  }

  std::vector<std::int32_t> votes;
  std::vector<double> pixels;

 private:
  std::int32_t& slot_for(const std::int32_t* ballot) {
    std::uint64_t hash = 0;
    for (Index rater = 0; rater < raters_; ++rater) {
      hash = (hash + static_cast<std::uint32_t>(ballot[rater])) * 0x9E3779B97F4A7C15;
    }
    for (hash >>= 32;; ++hash) {
      std::int32_t& slot = slots_[hash & (slots_.size() - 1)];
      if (slot < 0 || std::equal(ballot, ballot + raters_, &votes[slot * raters_])) return slot;
    }
  }

  void grow() {
    slots_.assign(4 * slots_.size(), -1);
    for (std::int32_t i = 0; i < std::ssize(pixels); ++i) slot_for(&votes[i * raters_]) = i;
  }

  Index raters_;
  std::vector<std::int32_t> slots_;
};

// `planes` are the raters' images, and then the mask if there is one.
void tally_strip(std::span<const Labels> planes, Index raters, Strip strip, Tally& tally,
                 std::int32_t* ballots) {
  std::vector<const std::int32_t*> rows;
  rows.reserve(planes.size());
  for (const Labels& plane : planes) rows.push_back(strip.of(plane));
  StripBuffer<std::int32_t> ends;
  const Index runs = HWY_DYNAMIC_DISPATCH(find_run_ends)(rows, strip.size, ends.data());
  std::vector<std::int32_t> ballot(raters);
  Index x = 0;
  for (const Index end : std::span(ends.data(), runs)) {
    for (Index rater = 0; rater < raters; ++rater) ballot[rater] = rows[rater][x];
    const bool outside = std::ssize(rows) > raters && rows.back()[x] == 0;
    std::fill(ballots + x, ballots + end, outside ? -1 : tally.add(ballot.data(), end - x));
    x = end;
  }
}

void unify_masks(std::vector<std::int32_t>& votes, Index raters) {
  std::vector<std::int32_t> set(raters);  // What each rater has beside 0.
  for (Index i = 0; i < std::ssize(votes); ++i) {
    if (votes[i] == 0) continue;
    const std::int32_t earlier = std::exchange(set[i % raters], votes[i]);
    if ((votes[i] != 1 && votes[i] != 255) || (earlier != 0 && earlier != votes[i])) return;
  }
  if (std::count(set.begin(), set.end(), 255) > 0) std::replace(votes.begin(), votes.end(), 1, 255);
}

// Turns the votes into indices of the labels that it returns.
std::vector<std::int32_t> index_labels(std::vector<std::int32_t>& votes) {
  std::unordered_map<std::int32_t, std::int32_t> indices;
  std::vector<std::int32_t> labels;
  for (const std::int32_t vote : votes) {
    if (indices.try_emplace(vote).second) labels.push_back(vote);
  }
  std::sort(labels.begin(), labels.end());
  for (std::int32_t i = 0; i < std::ssize(labels); ++i) indices[labels[i]] = i;
  for (std::int32_t& vote : votes) vote = indices[vote];
  return labels;
}

}  // namespace

Ballots count_ballots(std::span<const Labels> images, const Mask* mask, Context& context) {
  if (images.empty()) throw Error("'labels' is empty. Give one label image for each rater.");
  const Grid& grid = images[0].grid();
  const Index raters = std::ssize(images);
  for (Index i = 1; i < raters; ++i) {
    require_same_shape(images[i].grid(), concat("labels ", i), grid, "labels 0");
  }
  std::vector<Labels> planes(images.begin(), images.end());
  if (mask != nullptr) {
    require_same_shape(mask->grid(), "mask", grid, "labels");
    planes.emplace_back(*mask, context);
  }

  // Each chunk numbers its own ballots, and those numbers are then translated.
  Labels at(grid, context);
  const Strips strips(grid);
  const Index grain = 16 * strips.grain();
  std::vector<Tally> parts((strips.size() + grain - 1) / grain, Tally(raters));
  context.parallel_for(strips.size(), grain, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      tally_strip(planes, raters, strips[i], parts[begin / grain], strips[i].of(at));
    }
  });
  Tally whole(raters);
  std::vector<std::vector<std::int32_t>> translations;
  for (Tally& part : parts) {
    std::vector<std::int32_t>& numbers = translations.emplace_back(1, -1);
    for (Index i = 0; i < std::ssize(part.pixels); ++i) {
      numbers.push_back(whole.add(&part.votes[i * raters], part.pixels[i]));
    }
    part = Tally(raters);
  }
  context.parallel_for(strips.size(), grain, [&](Index begin, Index end) {
    const std::int32_t* numbers = translations[begin / grain].data() + 1;
    for (Index i = begin; i < end; ++i) {
      for (std::int32_t& ballot : std::span(strips[i].of(at), strips[i].size)) {
        ballot = numbers[ballot];
      }
    }
  });

  unify_masks(whole.votes, raters);
  std::vector<std::int32_t> labels = index_labels(whole.votes);
  return {raters, std::move(labels), std::move(whole.votes), std::move(whole.pixels), at};
}

}  // namespace kerf::mixture
#endif
