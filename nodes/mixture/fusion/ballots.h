// The different ways in which several label images vote on a pixel. There are far fewer of them
// than pixels, and pixels with the same ballot have the same consensus.
#pragma once

#include <kerf/labels.h>

#include <span>

namespace kerf::mixture {

struct Ballots {
  Index raters;
  std::vector<std::int32_t> labels;  // Those that occur, ascending.
  std::vector<std::int32_t> votes;   // (ballots, raters), as indices of `labels`.
  std::vector<double> pixels;        // How many have each ballot.
  Labels at;                         // Each pixel's ballot, or -1 outside the mask.

  Index size() const { return std::ssize(pixels); }
  std::span<const std::int32_t> operator[](Index ballot) const {
    return std::span(votes).subspan(ballot * raters, raters);
  }
};

// Where some images hold only 0 and 1 and the others only 0 and 255, all count as 0 and 255.
// `mask` may be null.
Ballots count_ballots(std::span<const Labels> images, const Mask* mask, Context& context);

}  // namespace kerf::mixture
