#include "nodes/mixture/marked.h"

#include <kerf/room.h>

#include "nodes/clustering/labelling.h"

namespace kerf::mixture {

int marked_labels(const Seeds& seeds, Context& context) {
  constexpr Index most_labels = 65536;
  const Index labels = clustering::Labelling(Labels(seeds, context)).count(context) - 1;
  if (labels < 1) throw Error(seeds.grid().name("'seeds'"), " has no marks.");
  if (labels > most_labels) {
    throw Error("the highest seed is ", labels, ", but there can be at most ", most_labels,
                " labels. Number the seeds from 1 with select.compact.");
  }
  // Each label gets several terms, their sum, and a solver's copy of that.
  require_room_for_floats(4, "segmenting from seeds", seeds.grid(), labels);
  return static_cast<int>(labels);
}

std::vector<Features> marked_samples(const Features& samples, const Seeds& seeds, Context& context,
                                     Index limit) {
  require_same_shape(seeds.grid(), "seeds", samples.grid(), "samples");
  const clustering::Labelling marks(Labels(seeds, context));
  std::vector<Features> tables;
  for (int seed = 1, last = marked_labels(seeds, context); seed <= last; ++seed) {
    tables.push_back(clustering::gather(samples, marks, seed, limit, context));
  }
  return tables;
}

}  // namespace kerf::mixture
