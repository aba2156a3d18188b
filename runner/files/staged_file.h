// Writes a file so that it is whole or absent: beside its destination first, and then renamed.
#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "runner/files/file_state.h"

namespace kerf {

// Folders are created. A failure, such as a full disk, throws an Error that names the file. Without
// commit(), nothing is left.
class StagedFile {
 public:
  // Should the process be killed, Leftovers finds what it left by the name of `family`, which is
  // the file itself unless it is given.
  explicit StagedFile(const std::filesystem::path& file, const std::filesystem::path& family = {});
  StagedFile(StagedFile&& other) noexcept;
  StagedFile& operator=(StagedFile&&) = delete;
  ~StagedFile();

  void append(std::string_view contents);
  // Ends the writing. After it, only the rename can fail.
  FileState close();
  void commit();
  // Where the contents are until then. Empty for a device.
  const std::string& temporary() const { return temporary_; }

 private:
  void create(const std::filesystem::path& family);
  void write_pending();

  std::string name_;
  std::string destination_;
  std::string temporary_;
  Descriptor file_;
  std::string pending_;
};

// The temporary files that killed processes left. Others may be at work in the same folders, so
// they are removed only by whoever is to write the files that they stood for.
class Leftovers {
 public:
  // Returns whether it has found any so far.
  bool search(const std::filesystem::path& folder);
  void remove_those_of(const std::filesystem::path& file);

 private:
  std::multimap<std::string, std::filesystem::path> by_family_;
};

void remove_leftovers_of(const std::vector<std::filesystem::path>& files);

}  // namespace kerf
