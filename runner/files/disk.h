// Reads and writes whole files, and finds them by pattern.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runner/files/staged_file.h"

namespace kerf {

// Throws an Error that names the file if it cannot be read or is longer than `limit` bytes.
std::string read_file(const std::filesystem::path& file, std::size_t limit);

// The same for UTF-8 text, less its byte order mark.
std::string read_text_file(const std::filesystem::path& file, std::size_t limit);

// The files that match a shell pattern, sorted; or the file of exactly that name, if there is one.
std::vector<std::filesystem::path> match_files(const std::filesystem::path& folder,
                                               const std::string& pattern);
// The same as texts, which take a quarter of the memory.
std::vector<std::string> match_names(const std::filesystem::path& folder,
                                     const std::string& pattern);
bool has_wildcards(std::string_view text);
// The pattern that matches just this text.
std::string without_wildcards(std::string_view text);

// With the home folder for a leading "~/", which a shell leaves alone in mask=~/a.png.
std::string with_home(std::string name);

// Stages files, and renames them into place once all are written.
class FileTransaction {
 public:
  // Returns where the contents are until commit(), or nothing for a device.
  std::string add(const std::filesystem::path& file, std::string_view contents);
  void commit();

 private:
  std::vector<StagedFile> staged_;
};

void write_file(const std::filesystem::path& file, std::string_view contents);

}  // namespace kerf
