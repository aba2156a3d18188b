#include "runner/batch/file_set.h"

#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <span>
#include <sstream>

#include "runner/batch/folder_tree.h"
#include "runner/files/disk.h"
#include "runner/plugins/literal.h"
#include "runner/values/given.h"

namespace kerf {
namespace {

bool matches_parts(std::span<const std::string> pattern, std::span<const std::string> path) {
  if (pattern.empty() || path.empty()) return pattern.empty() && path.empty();
  if (pattern[0] == "**") {
    return pattern.size() == 1 || matches_parts(pattern.subspan(1), path) ||
           matches_parts(pattern, path.subspan(1));
  }
  return fnmatch(pattern[0].c_str(), path[0].c_str(), 0) == 0 &&
         matches_parts(pattern.subspan(1), path.subspan(1));
}

// Up to the last slash before `end`, and with it.
std::string folder_before(const std::string& text, std::size_t end) {
  return text.substr(0, text.rfind('/', end) + 1);
}

void search_tree(FileSet& set, const std::string& text, const TypeInfo& type) {
  const Words parts = set.is_folder ? Words() : split(text.substr(set.root.size()), "/");
  for_each_file_below(set.root, [&](const std::string& below) {
    if (set.is_folder ? suits(below, type) : matches_parts(parts, split(below, "/")))
      set.files.push_back(set.root + below);
  });
  std::ranges::sort(set.files);
}

void leave_out(FileSet& set, OwnOutputs outputs) {
  for (std::string& output : outputs.names) output = with_home(output);
  set.own_outputs = leave_out_outputs(set.files, set.root, outputs);
}

// One name in each line, or each ended by a zero byte, as from find -print0.
void read_list(FileSet& set) {
  using namespace std::string_view_literals;
  const std::string text = read_standard_input();
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    throw Error("the list on the standard input is UTF-16. Save it with the encoding UTF-8.");
  const bool has_lines = text.find('\0') == std::string::npos;
  set.files = split(std::string_view(text).substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0),
                    has_lines ? "\r\n"sv : "\0"sv);
  for (std::string& file : set.files) {
    const std::string_view bare = trim(file);
    const bool quoted = bare.size() > 1 && bare.starts_with('"') && bare.ends_with('"');
    std::error_code unreadable;
    if ((quoted || bare != file) && !std::filesystem::exists(file, unreadable))
      file = std::string(quoted ? bare.substr(1, bare.size() - 2) : bare);
  }
  std::erase(set.files, "");
  if (set.files.empty()) return;
  set.root = folder_before(set.files[0], std::string::npos);
  for (const std::string& file : set.files) {
    const auto shared = std::ranges::mismatch(set.root, file).in1 - set.root.begin();
    set.root = folder_before(set.root.substr(0, shared), std::string::npos);
  }
}

}  // namespace

std::string_view FileSet::folder_of(std::string_view file) const {
  if (file.starts_with(root)) file.remove_prefix(root.size());
  const std::size_t slash = file.rfind('/');
  return file.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string FileSet::name() const { return given == "-" ? "standard input" : given; }

bool is_file_set(const std::string& text, const Port& port) {
  const TypeInfo& type = *port.type.element;
  if (port.type.lists > 0 || type.name == "text") return false;
  std::error_code unreadable;
  const auto status = std::filesystem::status(with_home(text), unreadable);
  // A folder named 5 must not change the meaning of k=5.
  if (is_directory(status)) return !has_literals(type) || text.ends_with('/');
  if (text == "-" || text.ends_with('/')) return true;
  return names_file(text, type) && has_wildcards(text) && !exists(status);
}

FileSet find_files(const std::string& input, const std::string& text, const Port& port,
                   const OwnOutputs& outputs) try {
  FileSet set{input, text};
  const std::string full = with_home(text);
  std::error_code unreadable;
  if (text == "-") {
    read_list(set);
    if (set.files.empty()) throw Error("the list on the standard input is empty.");
    leave_out(set, outputs);
    if (set.files.empty()) throw Error("the standard input lists only outputs of this batch.");
    return set;
  }
  set.is_folder = std::filesystem::is_directory(full, unreadable) ||
                  (full.ends_with('/') && !has_wildcards(full));
  set.root =
      set.is_folder ? (Path(full) / "").string() : folder_before(full, full.find_first_of("*?["));
  if (set.is_folder || std::ranges::count(split(full, "/"), "**") > 0) {
    search_tree(set, full, *port.type.element);
  } else {
    set.files = match_names({}, full);
  }
  leave_out(set, outputs);
  if (!set.files.empty()) return set;
  throw Error(set.is_folder ? concat("the folder ", text, " has no file of type ", port.type.name())
                            : "no file matches " + text,
              set.own_outputs > 0 ? ", but for outputs of this batch." : ".");
} catch (const Error& error) {
  throw Mistake("input '", input, "': ", error.what());
}

std::string read_standard_input() {
  if (isatty(STDIN_FILENO) != 0)
    throw Error("'-' reads the standard input, which is a terminal. Pipe something into kerf.");
  std::ostringstream text;
  text << std::cin.rdbuf();
  return std::move(text).str();
}

}  // namespace kerf
