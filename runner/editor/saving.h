// Writes what an item's marks give. The outputs are made afresh, by the job that `kerf run` would
// make of the saved files, so the command gives the same bytes. All files are written, or none.
#pragma once

#include "runner/editor/marks_folder.h"
#include "runner/editor/workbench.h"
#include "runner/files/disk.h"

namespace kerf::editor {

class Saving {
 public:
  // `target` is the pipeline as the command line names it.
  Saving(std::string target, Album& album, MarksFolder& folder, Workbench& bench, Marks marks)
      : target_(std::move(target)),
        album_(album),
        folder_(folder),
        bench_(bench),
        marks_(std::move(marks)) {}

  // Call one of these, once. Each gives the `files` that it wrote and a `command`.

  // The painted inputs, the outputs and NAME.sh.
  Json outputs();
  // A new test in tests/, with its own copies of the painted inputs and of the result.
  Json test_case();

 private:
  using Outputs = std::vector<std::pair<std::string, std::string>>;

  std::vector<Setting> stage_run(const Path& stem, const Outputs& outputs);
  // See FileTransaction::add.
  std::string stage(const Path& file, const std::string& writer, std::string_view contents);
  Json commit(const std::string& command);

  std::string target_;
  Album& album_;
  MarksFolder& folder_;
  Workbench& bench_;
  Marks marks_;
  FileClaims claims_;
  FileTransaction transaction_;
  Words files_;
};

}  // namespace kerf::editor
