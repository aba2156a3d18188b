// The item that is open: runs the pipeline on its marks, and shows what comes of it.
#pragma once

#include "runner/editor/drafts.h"
#include "runner/editor/frames.h"
#include "runner/editor/node_times.h"
#include "runner/editor/subject.h"

namespace kerf::editor {

// All members may be called from any thread.
class Workbench {
 public:
  struct Request {
    Marks marks;
    std::string paint;  // The input whose marks are shown, if any.
    std::string show;   // An output or an inner value.
    Window window;
  };

  Workbench(std::shared_ptr<Edition> edition, const Album& album, Index number);

  const Subject& subject() const { return subject_; }
  Tools& tools() { return subject_.tools(); }

  // Cancels the run in progress, and gives the turn of the next.
  Index interrupt();
  // Sends the layer `marks`, for a large photograph a draft of the layer `result`, then that layer
  // and a `report`. Throws Cancelled if it is interrupted.
  void run(Index turn, const Request& request, const Send& send);
  // Sends the layers `photo`, `marks` and `result` that are named, as the last run left them.
  void look(const Words& layers, const Window& window, const Send& send);

  // The value of an input that is drawn on. It waits for the run in progress.
  Value painted(const Marks& marks, const Port& input);

 private:
  struct Shown {
    Values records;
    Value result;  // Labels, or else a picture in 8 bits, or nothing.
  };

  PlanRequest outputs_for(const std::string& show) const;
  Json report(const PlanRequest& asked, const Values& values);
  Value viewable(Value value);

  Subject subject_;
  Cancellation cancellation_;
  NodeTimes times_;
  Drafts drafts_;
  KeptRun run_;
  std::mutex working_;  // For the runs and the subject.
  std::mutex mutex_;    // For the two below.
  Index turn_ = 0;
  Shown shown_;
};

}  // namespace kerf::editor
