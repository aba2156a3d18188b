#include "runner/plugins/library.h"

#include <algorithm>
#include <cstdlib>

#include "runner/files/disk.h"

namespace kerf {
namespace fs = std::filesystem;
namespace {

// A copy of a plugin is the same plugin.
bool same_plugin(const Path& a, const Path& b) {
  return fs::equivalent(a, b) || (fs::file_size(a) == fs::file_size(b) &&
                                  read_file(a, fs::file_size(a)) == read_file(b, fs::file_size(b)));
}

}  // namespace

Words stems_in(const Path& folder, std::string_view extension) {
  Words stems;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    const Path& file = entry.path();
    if (file.extension() == extension && is_name(file.stem().string()))
      stems.push_back(file.stem());
  }
  std::ranges::sort(stems);
  return stems;
}

Library::Library(Installation installation, PythonLoader python_loader)
    : installation_(std::move(installation)), python_loader_(std::move(python_loader)) {
  // To a shell an empty entry means the current folder. Here it means nothing.
  const char* path = std::getenv("KERF_PLUGIN_PATH");
  for (const std::string& folder : split(path != nullptr ? path : "", ":")) {
    search_path_.emplace_back(folder);
  }
}

std::vector<Path> Library::folders(const Path& beside) const {
  std::vector<Path> folders = search_path_;
  if (!beside.empty()) folders.push_back(beside);
  folders.push_back(installation_.plugins());
  return folders;
}

Words Library::plugin_names(const Path& beside) const {
  const std::scoped_lock lock(mutex_);
  std::set<std::string> names;
  for (const auto& [name, plugin] : plugins_) names.insert(name);
  for (const Path& folder : folders(beside)) {
    for (std::string& stem : stems_in(folder, ".so")) names.insert(std::move(stem));
  }
  return {names.begin(), names.end()};
}

Path Library::locate(const std::string& name, std::string_view extension,
                     const Path& beside) const {
  const auto loaded = plugins_.find(name);
  Path found = loaded != plugins_.end() ? loaded->second.file : Path();
  for (const Path& folder : folders(beside)) {
    const Path file = folder / concat(name, extension);
    if (std::error_code unreadable; !is_name(name) || !fs::is_regular_file(file, unreadable))
      continue;
    if (found.empty()) found = file;
    if (!same_plugin(found, file)) {
      throw Error("two plugins are named '", name, "': ", found.string(), " and ", file.string(),
                  ". Remove or rename one.");
    }
  }
  return found;
}

void Library::refuse_unknown(const std::string& name, const Path& beside) const {
  if (const std::string meant = near_miss(name, plugin_names(beside)); !meant.empty()) {
    throw Error("there is no plugin '", name, "'. Did you mean '", meant, "'?");
  }
  const std::vector<Path> searched = folders(beside);
  throw Error("there is no ", name, ".so in ", join({searched.begin(), searched.end()}, " or "),
              ", and no ", name, ".py. Add its folder to KERF_PLUGIN_PATH, or see `kerf list`.");
}

void Library::load_python(const std::string& name, const Path& beside) {
  const Path file = locate(name, ".py", beside);
  if (plugins_.contains(name)) return;
  if (!python_loader_) refuse_unknown(name, beside);
  std::optional<Plugin> plugin = python_loader_(
      name, file, *this,
      [&](std::string_view other) -> const TypeInfo& { return type(other, beside); });
  if (!plugin) refuse_unknown(name, beside);
  plugins_.emplace(name, std::move(*plugin));
}

const Plugin& Library::load(const Path& file, const Path& beside) {
  if (const auto loaded = plugins_.find(file.stem()); loaded != plugins_.end())
    return loaded->second;
  if (!loading_.insert(file).second) {
    throw Error("plugin ", file.stem().string(), " and another need each other's types.");
  }
  try {
    Plugin plugin = load_plugin(
        file, [&](std::string_view name) -> const TypeInfo& { return type(name, beside); });
    return plugins_.emplace(file.stem(), std::move(plugin)).first->second;
  } catch (const Error&) {
    loading_.erase(file);
    throw;
  }
}

const Plugin& Library::plugin(const std::string& name, const Path& beside) {
  const std::scoped_lock lock(mutex_);
  if (!located_.contains({name, beside})) {
    if (const Path file = locate(name, ".so", beside); file.extension() == ".so") {
      load(file, beside);
    } else {
      load_python(name, beside);
    }
    located_.emplace(name, beside);
  }
  return plugins_.at(name);
}

const Plugin& Library::add(const Path& file) {
  const std::scoped_lock lock(mutex_);
  return load(file, fs::absolute(file).parent_path());
}

const Plugin& Library::add(const kerf_plugin& declared) {
  const std::scoped_lock lock(mutex_);
  Plugin plugin =
      adopt_plugin(declared, [&](std::string_view name) -> const TypeInfo& { return type(name); });
  return plugins_.try_emplace(declared.name, std::move(plugin)).first->second;
}

const Node& Library::node(std::string_view name, const Path& beside) {
  const std::string owner(name.substr(0, name.find('.')));
  const Plugin* found = nullptr;
  try {
    found = &plugin(owner, beside);
  } catch (const Error& error) {
    throw Error(name, ": ", error.what());
  }
  if (const Node* node = find_named(found->nodes, name)) return *node;
  Words own_names;
  for (const Node& other : found->nodes) own_names.push_back(other.name.substr(owner.size() + 1));
  const std::string meant =
      near_miss(name.substr(std::min(name.size(), owner.size() + 1)), own_names);
  throw Error("there is no node '", name, "'.",
              meant.empty() ? concat(" Plugin ", owner, " has ", join(own_names, ", "), ".")
                            : concat(" Did you mean '", owner, ".", meant, "'?"));
}

const TypeInfo& Library::type(std::string_view name, const Path& beside) {
  const std::size_t dot = name.find('.');
  const std::vector<const TypeInfo*>& candidates =
      dot == std::string_view::npos ? builtin_types()
                                    : plugin(std::string(name.substr(0, dot)), beside).types;
  Words names;
  for (const TypeInfo* candidate : candidates) {
    if (candidate->name == name) return *candidate;
    names.push_back(candidate->name);
  }
  throw Error("there is no type '", name, "'.", suggest(name, names, "The types are"));
}

}  // namespace kerf
