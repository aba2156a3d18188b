// Finds plugins by name, and loads each when it is first needed. Node acme.blur lives in acme.so,
// or else in acme.py: on KERF_PLUGIN_PATH, beside the pipeline that names it, or in the
// installation.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "runner/plugins/plugin.h"

namespace kerf {

using Path = std::filesystem::path;

// Where kerf's own files are. A build folder has the same layout as an installation.
struct Installation {
  static Installation of_this_program();

  Path plugins() const;
  Path pipelines() const;
  Path plugin_template() const;
  Path python_package() const;

  Path root;
};

// Takes a request to kerf/_serving.py and brings back its answer, or throws an Error with what
// Python raised. Any thread. It may give up, by throwing Cancelled, once `cancelled` says so.
using Python = std::function<Value(const Value& request, const std::function<bool()>& cancelled)>;

// The stems of a folder's files that end in `extension`, sorted.
Words stems_in(const Path& folder, std::string_view extension);

// All members may be called from any thread. Errors say what was looked for and where.
class Library {
 public:
  // A program that has no Python of its own starts one when a plugin first needs it.
  explicit Library(Installation installation, Python own_python = {});

  const Installation& installation() const { return installation_; }

  // `beside` is the folder of the pipeline that asks, if any.
  const Plugin& plugin(const std::string& name, const Path& beside = {});
  const Node& node(std::string_view name, const Path& beside = {});
  const TypeInfo& type(std::string_view name, const Path& beside = {});

  // Makes a plugin known that lies outside the folders, or that has no file.
  const Plugin& add(const Path& file);
  const Plugin& add(const kerf_plugin& declared);

  // Of all the plugins that could be loaded, but for Python files: any script might lie there.
  Words plugin_names(const Path& beside = {}) const;

 private:
  std::vector<Path> folders(const Path& beside) const;
  Path locate(const std::string& name, std::string_view extension, const Path& beside) const;
  const Plugin& load(const Path& file, const Path& beside);
  void load_python(const std::string& name, const Path& beside);
  [[noreturn]] void refuse_unknown(const std::string& name, const Path& beside) const;

  Installation installation_;
  Python own_python_;
  std::vector<Path> search_path_;
  mutable std::recursive_mutex mutex_;  // Loading one plugin may load another, for its types.
  std::map<std::string, Plugin> plugins_;
  std::set<std::pair<std::string, Path>> located_;
  std::set<Path> loading_;
};

}  // namespace kerf
