// The memory of a grid in stripes. A pack's record holds its unary costs, less the least of each
// pixel, and then the edge of each heading.
#pragma once

#include "nodes/energy/model.h"
#include "nodes/inference/messages/stripe_layout.h"

namespace kerf::inference {

class StripeRecords {
 public:
  // Messages start at 0. `layout` and `costs` must outlive it.
  StripeRecords(const energy::Energy& energy, const StripeLayout& layout,
                const PackCosts<float>& costs, Context& context);

  // Of one record, in floats.
  Index size() const { return record_; }
  // The sum of the pixels' least costs, and that of their sizes.
  double constant() const { return sums_[0]; }
  double constant_size() const { return sums_[1]; }

  float* unary(Index pack) const { return &records_[pack * record_]; }
  float* edge(Index pack, Index k) const {
    return unary(pack) + costs_.weight_row() + k * costs_.edge_size();
  }
  float* edge_if_any(Index group, Index step, Index column, Index k) const {
    const bool exists = group >= 0 && group < layout_.groups && step >= 0 && step < layout_.steps;
    return exists ? edge(layout_.pack(group, step, column), k) : nullptr;
  }

  void clear_messages(Context& context);

 private:
  void lay_out(const energy::Energy& energy, Index group, Index step, std::vector<double>& sums);
  void lower(float* costs, std::vector<double>& sums) const;

  const StripeLayout& layout_;
  const PackCosts<float>& costs_;
  Index record_;
  Buffer<float> records_;
  std::vector<double> sums_;
};

}  // namespace kerf::inference
