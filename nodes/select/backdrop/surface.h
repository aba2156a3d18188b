// A smooth picture: in each channel, a sum of Chebyshev polynomials T_i(x) T_j(y) of i + j <=
// degree, and with a horizon, its step times 1, x, y, x^2 and y^2. A fit to the cells of a picture
// minimises
//
//   sum_cells weight |colour - surface|^2  +  sum_terms stiffness(i + j) |coefficient|^2.
#pragma once

#include "nodes/select/backdrop/horizon.h"

namespace kerf::select {

class Surface {
 public:
  static constexpr int max_degree = 6;

  // `cells` is a table: the mean colours of `columns` x `rows` cells that cover `picture`.
  Surface(const Grid& picture, Index columns, Index rows, const Planes<float>& cells,
          std::optional<Horizon> horizon, Context& context);

  void fit(const float* weights, int degree);
  // The table of the cells' colours less the surface's.
  const Planes<float>& residuals() const { return residuals_; }

  // Adds it to planes of the picture's size.
  void add_to(Planes<float>& picture, Context& context) const;

 private:
  struct Term {
    int i;
    int j;
    bool stepped;
  };
  static std::vector<Term> all_terms(bool with_horizon);

  std::optional<Horizon> horizon_;
  std::vector<Term> terms_;  // The stepped ones, and then the others by degree.
  Planes<float> cells_;
  Planes<float> basis_;  // A channel for each term.
  Planes<float> residuals_;
  Planes<float> weighted_;
  std::vector<std::vector<float>> coefficients_;  // For each channel, those of the first terms.
};

}  // namespace kerf::select
