// The folder in which each item has a NAME: NAME.marks.json, and once it is saved NAME.sh, its
// painted inputs and its outputs.
#pragma once

#include "runner/editor/album.h"

namespace kerf::editor {

// All members may be called from any thread.
class MarksFolder {
 public:
  // It is made when the first file is written.
  MarksFolder(Path folder, Album& album);

  const Path& path() const { return folder_; }
  // The item's stem, or STEM-2 and so on where other files have that already.
  std::string name(Index item);
  // NAME.SUFFIX, claimed for the item.
  Path file(Index item, const std::string& suffix);

  // Less the values of inputs that the command line has changed since.
  Marks load(Index item);
  void store(Index item, const Marks& marks);
  // "new", "marked", or "saved" if it has not been marked since.
  std::string progress(Index item);
  // Makes a saved item "marked" again.
  void outdate(Index item);

 private:
  Json given(Index item) const;
  std::optional<std::string> known_name(Index item);

  Path folder_;
  Album& album_;
  std::mutex mutex_;
  std::map<std::string, std::string> names_;  // By identity.
};

// The first of STEM, STEM-2, STEM-3... that is not `reserved` and that no file in the folder begins
// with.
std::string free_name(const Path& folder, const std::string& stem, std::set<std::string> reserved);

}  // namespace kerf::editor
