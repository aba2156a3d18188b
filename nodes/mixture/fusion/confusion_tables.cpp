#include "nodes/mixture/fusion/confusion_tables.h"

#include <numeric>

namespace kerf::mixture {
namespace {

template <class Stored, class Member>
Value column_of(std::span<const Confusion> confusions, Member Confusion::*member) {
  std::vector<Stored> cells;
  cells.reserve(confusions.size());
  for (const Confusion& confusion : confusions) cells.push_back(confusion.*member);
  return Array::of(std::move(cells)).value();
}

}  // namespace

Table reliability_table(std::span<const Labels> images, const Ballots& ballots,
                        std::span<const Confusion> confusions) {
  const double pixels = std::accumulate(ballots.pixels.begin(), ballots.pixels.end(), 0.0);
  double true_labels = 0;  // Each adds shares that sum to 1.
  for (const Confusion& cell : confusions) true_labels += cell.rater == 0 ? cell.share : 0;

  std::vector<double> reliability(images.size());
  std::vector<double> accuracy(images.size());
  std::vector<double> sensitivity(images.size());
  std::vector<double> specificity(images.size());
  for (const Confusion& cell : confusions) {
    if (cell.vote != cell.truth) continue;
    reliability[cell.rater] += cell.share / std::max(std::round(true_labels), 1.0);
    accuracy[cell.rater] += cell.pixels / pixels;
    (cell.truth == ballots.labels[0] ? specificity : sensitivity)[cell.rater] = cell.share;
  }

  std::vector<Index> raters(images.size());
  std::iota(raters.begin(), raters.end(), 0);
  std::vector<std::string> files;
  files.reserve(images.size());
  for (const Labels& image : images) files.push_back(image.grid().name(""));
  const bool binary = ballots.labels.size() == 2;
  return Table({{"rater", Array::of(raters).value()},
                {"file", to_value(files)},
                {"reliability", Array::of(reliability).value()},
                {"accuracy", Array::of(accuracy).value()},
                {"sensitivity", binary ? Array::of(sensitivity).value() : Value()},
                {"specificity", binary ? Array::of(specificity).value() : Value()}});
}

Table confusion_table(std::span<const Confusion> confusions) {
  return Table({{"rater", column_of<Index>(confusions, &Confusion::rater)},
                {"truth", column_of<Index>(confusions, &Confusion::truth)},
                {"label", column_of<Index>(confusions, &Confusion::vote)},
                {"pixels", column_of<double>(confusions, &Confusion::pixels)},
                {"probability", column_of<double>(confusions, &Confusion::share)}});
}

}  // namespace kerf::mixture
