#include <kerf/node.h>

#include "nodes/energy/cue_nodes.h"
#include "nodes/energy/mark_nodes.h"
#include "nodes/energy/pairwise_nodes.h"
#include "nodes/energy/pool.h"
#include "nodes/energy/unary_nodes.h"

namespace kerf::energy {
namespace {

struct Evaluate {
  static constexpr About about{"evaluate", "Computes the energy of a labelling."};
  In<Unary> unary{"unary", "The cost of each label at every pixel."};
  In<Pairwise> pairwise{"pairwise", "What neighbours pay for their labels.", optional};
  In<Labels> labels{"labels", "The labelling, or a mask."};
  Out<double> energy{"energy",
                     "The sum of all that it pays; infinite if it has a forbidden label."};

  void run(Context& context) {
    energy = Energy(*unary, pairwise.get(), context).evaluate(*labels, context);
  }
};

struct PoolEnergy {
  static constexpr About about{
      "pool",
      "Makes an energy with one node for each region. A labelling of the nodes costs exactly what "
      "it would if each pixel took the label of its region."};
  In<Unary> unary{"unary", "The cost of each label at every pixel."};
  In<Pairwise> pairwise{"pairwise", "What neighbours pay for their labels.", optional};
  In<Labels> regions{"regions", "Superpixels, say. Each number, 0 too, is one node, in order."};
  Out<Unary> pooled_unary{"unary", "The cost of each label for every region.", new_grid};
  Out<Pairwise> pooled_pairwise{"pairwise", "The edges between the regions.", new_grid};

  void run(Context& context) {
    const Pooled pooled = pool(Energy(*unary, pairwise.get(), context), *regions, context);
    pooled_unary = pooled.unary;
    pooled_pairwise = pooled.pairwise;
  }
};

struct Unpool {
  static constexpr About about{"unpool", "Gives each pixel the label of its region."};
  In<Labels> regions{"regions", "Those that were pooled."};
  In<Labels> labels{"labels", "One for each region, in the order of their numbers.", new_grid};
  Out<Labels> spread{"labels", "One for each pixel."};

  void run(Context& context) { spread = unpool(*labels, *regions, context); }
};

}  // namespace
}  // namespace kerf::energy

KERF_PLUGIN("energy", KERF_VERSION, kerf::energy::UnaryNodes, kerf::energy::MarkNodes,
            kerf::energy::CueNodes, kerf::energy::PairwiseNodes, kerf::energy::Evaluate,
            kerf::energy::PoolEnergy, kerf::energy::Unpool)
