// The items that the command line names: one picture, or those of a batch.
#pragma once

#include <set>

#include "runner/batch/item_list.h"
#include "runner/editor/call.h"
#include "runner/editor/edition.h"
#include "runner/files/claims.h"
#include "runner/job/job.h"

namespace kerf::editor {

// All members may be called from any thread.
class Album {
 public:
  struct Entry {
    std::string title;     // Its first file, as the command line or the manifest has it.
    std::string stem;      // Of that file.
    std::string identity;  // The same in any session on these files with this pipeline.
  };

  // Throws a Mistake if the call is wrong, or if an output would replace an input.
  Album(const EditCall& call, Edition& edition);

  Index size() const { return std::ssize(entries_); }
  const Entry& entry(Index number) const { return entries_.at(number); }
  // With the settings that all share.
  Item item(Index number) const;
  const ReadOptions& reading() const { return reading_; }
  // The words that gave those.
  const Words& reading_words() const { return reading_words_; }

  // Those of -o, each with the file as `kerf run` would take it.
  std::vector<std::pair<std::string, std::string>> outputs(Index number) const;

  // Before a file is written. Throws a Mistake if it is an input of any item, or another's output.
  void claim(const Path& file, const std::string& writer, Index number);

 private:
  void parse_outputs(const Words& words, bool from_folder, const Signature& target);
  void claim_outputs(Index number, Edition& edition);
  Entry inspect(const Item& item, Edition& edition, const Path& folder);

  std::vector<Setting> shared_;
  ReadOptions reading_;
  Words reading_words_;
  ItemList items_;
  std::vector<Entry> entries_;
  std::vector<Job::Output> outputs_;
  std::mutex mutex_;
  FileClaims claims_;
  std::set<std::tuple<Index, std::string, std::string>> claimed_;
};

// Its text, or the file that it names as seen from the current folder.
std::string setting_text(const Setting& setting, const Signature& target);

// The pattern of an output that stands for just this file, whatever its braces or its tilde.
std::string without_fields(std::string_view file);

}  // namespace kerf::editor
