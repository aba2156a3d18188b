#include "runner/files/disk.h"

#include <glob.h>
#include <kerf/text_encoding.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

namespace kerf {
namespace fs = std::filesystem;
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

}  // namespace

std::string read_file(const fs::path& file, std::size_t limit) {
  const File stream(std::fopen(file.c_str(), "rbe"));
  if (!stream) fail_to_read(file.native());
  std::string contents;
  std::array<char, 65536> chunk;
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), stream.get())) {
    contents.append(chunk.data(), count);
    if (contents.size() > limit) {
      throw Error(file.string(), ": it is larger than the limit of ", limit >> 20, " MiB.");
    }
  }
  if (std::ferror(stream.get()) != 0) fail_to_read(file.native());
  return contents;
}

std::string read_text_file(const fs::path& file, std::size_t limit) {
  return std::string(utf8_text(read_file(file, limit), file.string()));
}

bool has_wildcards(std::string_view text) { return text.find_first_of("*?[") != std::string::npos; }

std::string without_wildcards(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '*' || c == '?' || c == '[' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string with_home(std::string name) {
  const char* home = name.starts_with("~/") ? std::getenv("HOME") : nullptr;
  if (home != nullptr) name.replace(0, 1, home);
  return name;
}

std::vector<std::string> match_names(const fs::path& folder, const std::string& pattern) {
  if (std::error_code unreadable; fs::exists(folder / pattern, unreadable))
    return {(folder / pattern).string()};
  glob_t found{};
  glob((fs::path(without_wildcards(folder.native())) / pattern).c_str(), GLOB_MARK | GLOB_TILDE,
       nullptr, &found);
  std::vector<std::string> files;
  files.reserve(found.gl_pathc);
  for (std::size_t i = 0; i < found.gl_pathc; ++i) {
    if (!std::string_view(found.gl_pathv[i]).ends_with('/')) files.emplace_back(found.gl_pathv[i]);
  }
  globfree(&found);
  return files;
}

std::vector<fs::path> match_files(const fs::path& folder, const std::string& pattern) {
  const std::vector<std::string> names = match_names(folder, pattern);
  return {names.begin(), names.end()};
}

std::string FileTransaction::add(const fs::path& file, std::string_view contents) {
  StagedFile& staged = staged_.emplace_back(file);
  staged.append(contents);
  staged.close();
  return staged.temporary();
}

void FileTransaction::commit() {
  for (StagedFile& staged : staged_) staged.commit();
}

void write_file(const fs::path& file, std::string_view contents) {
  FileTransaction transaction;
  transaction.add(file, contents);
  transaction.commit();
}

}  // namespace kerf
