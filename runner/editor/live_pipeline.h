// A pipeline that is read again whenever one of its files is saved.
#pragma once

#include "runner/editor/marks.h"
#include "runner/files/file_state.h"
#include "runner/pipeline/catalog.h"

namespace kerf::editor {

// One reading of it. Plans and runs point into this, and so they share it.
struct Edition {
  // Throws a Mistake.
  Edition(const Installation& installation, const std::string& name);

  Library& library() { return catalog.library(); }
  // The output to show and to save: its mask or labels, or else its first picture.
  const Port& result() const;
  // Its name, inputs and outputs, for the page.
  Json description() const;

  Catalog catalog;
  const Signature* target = nullptr;
};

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
