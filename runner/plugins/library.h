// Finds plugins by name, and loads each when it is first needed. Node acme.blur lives in acme.so,
// or else in acme.py: on KERF_PLUGIN_PATH, beside the pipeline that names it, or in the
// installation.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "runner/plugins/installation.h"
#include "runner/plugins/plugin.h"

namespace kerf {

class Library;

// Makes the plugin of a Python file. Without a file, it has the nodes that Python already knows
// under that name, and is nothing if there are none. It is handed to a library because such nodes
// call other plugins, through that library.
using PythonLoader = std::function<std::optional<Plugin>(
    const std::string& name, const Path& file, Library& library, const TypeFinder& find_type)>;

// The stems of a folder's files that end in `extension`, sorted.
Words stems_in(const Path& folder, std::string_view extension);

// All members may be called from any thread. Errors say what was looked for and where.
class Library {
 public:
  // Without a loader, it has only compiled plugins.
  explicit Library(Installation installation, PythonLoader python_loader = {});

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
  PythonLoader python_loader_;
  std::vector<Path> search_path_;
  mutable std::recursive_mutex mutex_;  // Loading one plugin may load another, for its types.
  std::map<std::string, Plugin> plugins_;
  std::set<std::pair<std::string, Path>> located_;
  std::set<Path> loading_;
};

}  // namespace kerf
