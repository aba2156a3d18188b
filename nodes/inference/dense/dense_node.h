// The node over the fully connected CRF.
#pragma once

#include <kerf/node.h>

#include "nodes/inference/dense/dense_crf.h"

namespace kerf::inference {

struct DenseCrf {
  static constexpr About about{
      "dense_crf",
      "Runs mean field in a fully connected CRF. Each pixel leans to the labels of the pixels that "
      "are near and of like colour, and to those of its close neighbours. The sums over all pixels "
      "are approximate: the probabilities are within about 2 % (RMS) of the exact ones."};
  In<Unary> unary{"unary", "The cost of each label at every pixel; infinity forbids a label."};
  In<Features> features{"features",
                        "Colours; of more than three channels, three principal components count. "
                        "Absent, there is only the smoothness kernel.",
                        optional};
  In<int> iterations{"iterations", "How often all pixels are updated.", DenseOptions{}.iterations,
                     Range{0}};
  In<double> appearance{"appearance", "The weight of the appearance kernel, in nats.",
                        DenseOptions{}.appearance, Range{0, 1e6}};
  In<double> appearance_width{"appearance_width",
                              "Its sigma in space, in pixels along the most finely spaced axis. "
                              "Absent, it is 1/24 of the image's mean side, but at least 20.",
                              optional, Range{2, 1e9}};
  In<double> color_width{"color_width", "Its sigma in colour, where white is 255.",
                         DenseOptions{}.color_width, Range{1, 1e9}};
  In<double> smoothness{"smoothness", "The weight of the smoothness kernel, in nats.",
                        DenseOptions{}.smoothness, Range{0, 1e6}};
  In<double> smoothness_width{"smoothness_width", "Its sigma, in pixels.",
                              DenseOptions{}.smoothness_width, Range{0, 1e9}};
  In<Array> relations{"relations",
                      "(L, L): the finite factor on both weights for each pair of labels, which is "
                      "averaged with its transpose. Absent, it is 1 for all that differ.",
                      optional};
  Out<Labels> labels{"labels", "The most probable label at every pixel."};
  Out<Image> probability{"probability", "That of each label at every pixel."};

  void run(Context& context) {
    const DenseSolution solution =
        dense_crf(*unary, features.get(),
                  {*iterations, *appearance, appearance_width.as_optional(), *color_width,
                   *smoothness, *smoothness_width, relations.get()},
                  context);
    labels = solution.labels;
    probability = Image(solution.marginals, false, Levels{0, 1});
  }
};

}  // namespace kerf::inference
