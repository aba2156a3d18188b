// A pipeline that is read again whenever one of its files is saved.
#pragma once

#include "runner/editor/edition.h"
#include "runner/files/file_state.h"

namespace kerf::editor {

// All members may be called from any thread.
class LivePipeline {
 public:
  LivePipeline(Installation installation, std::string name);

  // The last that had no mistakes.
  std::shared_ptr<Edition> current();
  // Reads it again if a file has changed. Returns how often that has happened.
  int refresh();
  // The text of each file, the outermost first, and the mistakes with their places.
  Json sources();

 private:
  struct Source {
    Path file;
    FileState state;
    std::string text;
  };

  void watch(const Path& file);
  void watch_nested(const Bundle& bundle);
  void watch_all();

  Installation installation_;
  std::string name_;
  std::mutex mutex_;
  std::shared_ptr<Edition> edition_;
  std::vector<Source> sources_;
  Json mistakes_ = Json::array();
  int changes_ = 0;
};

}  // namespace kerf::editor
