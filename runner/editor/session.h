// What the page can ask for, apart from how the questions arrive.
#pragma once

#include "runner/editor/live_pipeline.h"
#include "runner/editor/ranking.h"
#include "runner/editor/saving.h"

namespace kerf::editor {

// All members may be called from any thread.
class Session {
 public:
  // Throws if the call is wrong, or if it has one item and that cannot be opened.
  Session(EditCall call, const Installation& installation);

  // Answers in frames. If it fails, the last has an `error`.
  //
  //   start            the items
  //   status           how often the pipeline has changed, and the confidences from `ranked` on
  //   source           the pipeline's files and their mistakes
  //   open             the pipeline's inputs, and the item with its marks, which `tab` now owns
  //   run              stores `marks`, unless a later `serial` came first, and runs on them
  //   look             `layers` in another `window`
  //   wire             the scissors' path for `values`
  //   graph, save, test
  void answer(const std::string& question, const Json& request, const Send& send);

  // Waits until no file is being written, and lets none be begun.
  void close();

 private:
  // The browser tab that may change an item's marks.
  struct Owner {
    std::string tab;
    Index serial = 0;
    Marks latest;
    Marks stored;  // The same, unless storing failed.
  };

  Json start();
  Json open(const Json& request);
  void run(const Json& request, const Send& send);
  Json save(const Json& request, bool as_test);
  Json reply(const std::string& question, const Json& request);
  void store_marks(Index item, Owner& owner);
  Index item_in(const Json& request) const;
  bool is_superseded(const Json& request);
  Owner& owner_for(const Json& request);
  std::shared_ptr<Workbench> bench_for(Index item);
  void close_bench(Index item);

  EditCall call_;
  LivePipeline pipeline_;
  Album album_;
  MarksFolder folder_;
  std::optional<Ranking> ranking_;
  std::recursive_mutex opening_;
  std::vector<std::shared_ptr<Workbench>> benches_;  // The last used is last.
  std::mutex marking_;
  std::map<Index, Owner> owners_;
  std::mutex saving_;
};

}  // namespace kerf::editor
