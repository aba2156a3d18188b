// A plugin whose nodes are Python functions. kerf/_serving.py is the other side.
#pragma once

#include <optional>

#include "runner/plugins/library.h"

namespace kerf {

// Without a file, it has the nodes that Python already knows under that name, and is nothing if
// there are none. `library` must outlive it.
std::optional<Plugin> python_plugin(const std::string& name, const Path& file, const Python& python,
                                    Library& library, const TypeFinder& find_type);

}  // namespace kerf
