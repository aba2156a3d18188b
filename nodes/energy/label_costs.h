// What an edge of weight 1 charges for the labels at its two ends.
#pragma once

#include <kerf/energy.h>

namespace kerf::energy {

// weight * cost, where 0 times infinity is 0.
inline double weighted(double weight, double cost) {
  return weight == 0 || cost == 0 ? 0 : weight * cost;
}

class LabelCosts {
 public:
  // The first three are formulas, in which slope and cap are finite and above 0.
  enum class Kind : std::uint8_t {
    potts,      // cap * [a != b], and slope = cap.
    linear,     // min(slope * |a - b|, cap)
    quadratic,  // min(slope * (a - b)^2, cap)
    matrix,     // Any one table, for all edges.
    tables,     // Each edge names its own.
  };

  // Recognises the kind. Throws if the shape does not suit, or a cost is NaN or minus infinity.
  LabelCosts(const Pairwise& pairwise, int labels);

  Kind kind() const { return kind_; }
  bool is_formula() const { return kind_ != Kind::matrix && kind_ != Kind::tables; }
  double slope() const { return slope_; }
  double cap() const { return cap_; }
  // Whether all edges have one table, which is the same both ways round.
  bool symmetric() const { return symmetric_; }
  // Over all tables, and 0. The greatest may be infinite.
  double least() const { return least_; }
  double greatest() const { return greatest_; }
  double greatest_finite() const { return greatest_finite_; }
  bool whole() const { return whole_; }

  // `a` is the label at the edge's origin.
  double operator()(int a, int b, Index table = 0) const {
    if (kind_ == Kind::potts) return a == b ? 0 : cap_;
    return entries_[(table * labels_ + a) * labels_ + b];
  }
  // Table 0, row by row.
  std::vector<float> floats() const;

  // Adds a table, which makes the kind `tables`, and returns its number. Not for Potts.
  Index add_table(std::span<const double> table);

 private:
  void recognise();
  void cover(double cost);

  int labels_;
  Kind kind_ = Kind::potts;
  double slope_ = 1;
  double cap_ = 1;
  double least_ = 0;
  double greatest_ = 1;
  double greatest_finite_ = 1;
  bool symmetric_ = true;
  bool whole_ = true;
  std::vector<double> entries_;
};

}  // namespace kerf::energy
