// The nodes that score a result against the truth. kerf eval reads "Lower is better." and "Higher
// is better." in an output's description, and shows the outputs `expected` and `difference`.
#pragma once

#include <kerf/node.h>

#include <map>

#include "nodes/measure/boundary_recall.h"
#include "nodes/measure/error_pictures.h"
#include "nodes/measure/mask_scores.h"
#include "nodes/measure/matte_scores.h"
#include "nodes/measure/partition_scores.h"

namespace kerf::measure {

struct Compare {
  static constexpr About about{"compare", "Scores a mask against the true one."};
  In<Mask> mask{"mask", "Set on the object that was found."};
  In<Labels> truth{"truth",
                   "A picture with 255 on the object, 0 on the background and 128 where nothing is "
                   "scored; or a mask or small labels, of which all but 0 are the object."};
  In<Box> box{"box", "The area that the error is relative to. Absent, it is the whole image.",
              optional};
  Out<double> error{"error",
                    "All the wrong pixels, as a percentage of the box's area. Lower is better."};
  Out<double> iou{"iou",
                  "The object's intersection over union; 1 if both are empty. Higher is better."};
  Out<Image> expected{"expected",
                      "The truth as it was read: white, black, and grey if not scored."};
  Out<Image> difference{"difference",
                        "Orange is background that was taken, and blue is object that was missed. "
                        "The box is lighter."};

  void run(Context& context) {
    const Agreement counts = agreement(*mask, *truth, context);
    const Region inside = box ? box->on(mask->grid()) : Region{{}, {}};
    const Index area = box ? inside.size() : mask->grid().size();
    error = area > 0 ? 100.0 * counts.wrong / area : 0;
    iou = counts.iou();
    if (expected.wanted()) expected = truth_picture(*truth, counts, context);
    if (difference.wanted()) difference = mask_errors(*mask, *truth, counts, inside, context);
  }
};

struct Segmentation {
  static constexpr About about{"segmentation",
                               "Scores regions against true ones, whatever their numbers, as the "
                               "BSDS500 benchmark does. Each score is the mean over the truths."};
  In<Labels> labels{"labels", "The regions. All pixels of one label count as one, 0 included."};
  In<std::vector<Labels>> truth{"truth", "One or more true segmentations."};
  In<double> tolerance{"tolerance", "How many pixels a boundary may be off, along each axis.", 2,
                       Range{0}};
  In<Mask> mask{"mask", "Only the pixels where it is set are scored.", optional};
  Out<double> covering{
      "covering", "Each true region's best intersection over union, by area. Higher is better."};
  Out<double> pri{
      "pri",
      "The probabilistic Rand index: the share of pairs of pixels that agree. Higher is better."};
  Out<double> voi{"voi", "The variation of information, in bits. Lower is better."};
  Out<double> asa{"asa",
                  "The accuracy if each region took its most common true label. Higher is better."};
  Out<double> boundary_recall{"boundary_recall",
                              "The share of the true boundary that was found. Higher is better."};
  Out<Index> count{"count", "How many regions there are."};
  Out<Image> difference{
      "difference",
      "The boundaries that were found are orange, and the true ones blue; white is both."};

  void run(Context& context) {
    if (truth->empty()) throw Error("truth is an empty list.");
    if (boundary_recall.wanted()) {
      const BoundaryRecall recall(*labels, *tolerance, mask.get(), context);
      boundary_recall = mean([&](std::size_t i) { return recall.of((*truth)[i], context); });
    }
    std::vector<PartitionScores> scores(truth->size());
    context.parallel_for(std::ssize(scores), 1, [&](Index i, Index /*end*/) {
      const Overlaps shared = overlaps(*labels, (*truth)[i], mask.get(), context);
      scores[i] = partition_scores(shared);
      if (i == 0) count = std::ssize(shared.found);
    });
    covering = mean([&](std::size_t i) { return scores[i].covering; });
    pri = mean([&](std::size_t i) { return scores[i].rand; });
    voi = mean([&](std::size_t i) { return scores[i].voi; });
    asa = mean([&](std::size_t i) { return scores[i].asa; });
    if (difference.wanted()) difference = boundary_errors(*labels, *truth, mask.get(), context);
  }

  template <class Score>
  double mean(const Score& score) const {
    double sum = 0;
    for (std::size_t i = 0; i < truth->size(); ++i) sum += score(i);
    return sum / static_cast<double>(truth->size());
  }
};

struct Dice {
  static constexpr About about{
      "dice",
      "Scores labels against true ones with the same numbers. A mask is scored on its object "
      "alone, against a truth that is read as by measure.compare."};
  In<Whole<Labels>> labels{"labels", "The labels, or a mask."};
  In<Labels> truth{"truth", "The true labels."};
  In<Mask> mask{"mask", "Only the pixels where it is set are scored.", optional};
  Out<double> dice{
      "dice",
      "The mean over the truth's labels of twice the overlap over both areas. Higher is better."};
  Out<Table> table{"table", "The columns label and dice."};
  Out<Image> difference{"difference",
                        "Orange is a wrong label. For a mask, as in measure.compare."};

  void run(Context& context) {
    std::vector<Index> names;
    std::vector<double> scores;
    double sum = 0;
    for (const auto& [label, score] : by_label(context)) {
      names.push_back(label);
      scores.push_back(score);
      sum += score;
    }
    dice = scores.empty() ? 1 : sum / static_cast<double>(scores.size());
    table = Table({{"label", Array::of(names).value()}, {"dice", Array::of(scores).value()}});
    if (difference.wanted()) difference = errors(context);
  }

  Image errors(Context& context) const {
    const Value& found = labels->value();
    if (found.type() != Mask::type.name) {
      return label_errors(Labels::from(found, context), *truth, mask.get(), context);
    }
    const Mask object = Mask::from(found, context);
    return mask_errors(object, *truth, agreement(object, *truth, context), {{}, {}}, context);
  }

  std::map<std::int32_t, double> by_label(Context& context) const {
    const Value& found = labels->value();
    if (found.type() == Mask::type.name) {
      const double iou = agreement(Mask::from(found, context), *truth, context, mask.get()).iou();
      return {{1, 2 * iou / (1 + iou)}};
    }
    const Overlaps shared = overlaps(Labels::from(found, context), *truth, mask.get(), context);
    const std::vector<double> scores = dice_scores(shared);
    std::map<std::int32_t, double> sorted;
    for (std::size_t i = 0; i < scores.size(); ++i) sorted[shared.truth[i].label] = scores[i];
    return sorted;
  }
};

struct Matte {
  static constexpr About about{"matte",
                               "Scores an alpha matte against the true one. Each is a grey picture "
                               "from black to white, a mask, or the alpha of a cut-out."};
  In<Whole<Field>> alpha{"alpha", "The matte that was found."};
  In<Image> truth{"truth", "The true matte."};
  In<Trimap> trimap{"trimap", "Only its unknown pixels are scored. Absent, all are.", optional};
  Out<double> sad{"sad", "The sum of absolute errors from 0 to 1, in thousands. Lower is better."};
  Out<double> mse{"mse", "The mean squared error. Lower is better."};
  Out<Image> difference{"difference", "Orange is too opaque, and blue too transparent."};

  void run(Context& context) {
    const Planes<float> errors = matte_errors(Image(alpha->value()), *truth, trimap.get(), context);
    const MatteScores scores = matte_scores(errors, context);
    sad = scores.absolute / 1000;
    mse = scores.pixels > 0 ? scores.squared / scores.pixels : 0;
    if (difference.wanted()) difference = signed_errors(errors, context);
  }
};

using ScoreNodes = Nodes<Compare, Segmentation, Dice, Matte>;

}  // namespace kerf::measure
