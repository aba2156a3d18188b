// One reading of the pipeline that is edited, and what the page is told of it.
#pragma once

#include "runner/editor/marks.h"
#include "runner/pipeline/catalog.h"

namespace kerf::editor {

// Plans and runs point into this, and so they share it.
struct Edition {
  // Throws a Mistake.
  Edition(const Installation& installation, const std::string& name);

  Library& library() { return catalog.library(); }
  // The output to show and to save: its mask or labels, or else its first picture.
  const Port& result() const;
  // Its name, inputs and outputs, for the page.
  Json description() const;

  Catalog catalog;
  const Signature* target;
};

}  // namespace kerf::editor
