// Topics told image by image.
#pragma once

#include <kerf/table.h>

#include "nodes/mixture/topics/topics.h"

namespace kerf::mixture {

// For each image, (documents, topics).
std::vector<Array> shares_by_image(const Corpus& corpus, const Topics& topics);

// The columns category, share (of all words), regions (in which it leads) and images (of which
// those regions make up at least a hundredth).
Table recurrence_table(const Corpus& corpus, const Topics& topics);

}  // namespace kerf::mixture
