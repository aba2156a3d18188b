// The nodes that would run on an item's inputs, for the page to draw.
#pragma once

#include "runner/editor/subject.h"

namespace kerf::editor {

// A list in the order of running, the inputs first. Each has its `path`, and `from`: the places in
// the list of those that it reads. A node also has `use`, `outputs`, `file` and `line`. Inputs that
// are needed and still missing count as given.
Json graph_json(const Subject& subject, const Marks& marks);

}  // namespace kerf::editor
