// Mean field in a fully connected CRF (Kraehenbuehl and Koltun 2011). From Q ~ exp(-unary), each
// iteration sets, at all pixels at once,
//
//   Q_p(l) ~ exp(-unary[p, l] - sum_m relations[l, m] * M_p(m)),
//   M_p = appearance * A_p + smoothness * S_p,
//
// where A_p and S_p are the means of Q over all pixels q, p included, under the weights
//
//   A:  exp(-|p - q|^2 / 2 appearance_width^2 - |I_p - I_q|^2 / 2 color_width^2)
//   S:  exp(-|p - q|^2 / 2 smoothness_width^2),  with the picture mirrored at its border.
#pragma once

#include <kerf/energy.h>
#include <kerf/labels.h>

#include <optional>

namespace kerf::inference {

// Widths are in pixels along the most finely spaced axis, and in the units of the features.
struct DenseOptions {
  int iterations = 5;
  double appearance = 4;
  std::optional<double> appearance_width;  // Absent, 1/24 of the grid's mean side, or at least 20.
  double color_width = 10;
  double smoothness = 3;
  double smoothness_width = 3;
  const Array* relations = nullptr;  // (L, L), averaged with its transpose. Null is Potts.
};

struct DenseSolution {
  Labels labels;
  Planes<float> marginals;  // Exactly 0 where the unary term is infinite.
};

// Without features there is no appearance kernel. More than three channels are reduced to their
// three principal components.
DenseSolution dense_crf(const Unary& unary, const Planes<float>* features,
                        const DenseOptions& options, Context& context);

}  // namespace kerf::inference
