// Loads one plugin, and checks and copies what it declares.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <memory>

#include "runner/plugins/signature.h"

namespace kerf {

struct Plugin {
  std::string name;
  std::string version;
  std::filesystem::path file;
  std::deque<Node> nodes;
  std::vector<const TypeInfo*> types;
  std::shared_ptr<void> selves;  // What the nodes' `self` point to, unless the plugin holds that.
};

// Gives the type of that name, loading the plugin that declares it if need be, or throws.
using TypeFinder = std::function<const TypeInfo&(std::string_view)>;

// The file stays loaded until the process ends. Errors name the file.
Plugin load_plugin(const std::filesystem::path& file, const TypeFinder& find_other_type);

// For nodes that do not come from a file of their own.
Plugin adopt_plugin(const kerf_plugin& declared, const TypeFinder& find_other_type);

}  // namespace kerf
