// The wand and the scissors: shipped pipelines that are kept running on the photograph.
#pragma once

#include "runner/editor/marks.h"
#include "runner/job/kept_run.h"
#include "runner/pipeline/catalog.h"

namespace kerf::editor {

// Any thread may call it. `values` are the literals of the pipeline's inputs, by name.
class Tools {
 public:
  Tools(const Installation& installation, Value photo)
      : catalog_(installation), photo_(std::move(photo)) {}

  // The tool's mask, as the runs of view.runs.
  Value area(const std::string& tool, const Json& values, const Cancellation* cancellation);
  // The scissors' path, as x and y in turn.
  std::vector<double> path(const Json& values);

 private:
  Value run(const std::string& tool, const Json& values, const std::string& output);

  std::mutex mutex_;
  Catalog catalog_;
  Value photo_;
  std::map<std::string, KeptRun> runs_;
  std::map<std::string, Value> areas_;
};

}  // namespace kerf::editor
