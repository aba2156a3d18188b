// A library that is slow to load and seldom needed is linked by a module, in a folder beside the
// plugins. The io plugin includes this too.
#pragma once

#include <dlfcn.h>
#include <kerf/error.h>

#include <filesystem>

namespace kerf {

// The table of functions that the module exports as kerf_NAME_module. `need` starts the message if
// it cannot be loaded.
template <class Table>
const Table& load_module(std::string_view name, std::string_view need) {
  Dl_info self{};
  dladdr(reinterpret_cast<const void*>(&load_module<Table>), &self);
  const auto folder = std::filesystem::path(self.dli_fname).replace_filename("modules");
  void* module = dlopen((folder / concat(name, ".so")).c_str(), RTLD_NOW | RTLD_LOCAL);
  const void* table =
      module != nullptr ? dlsym(module, concat("kerf_", name, "_module").c_str()) : nullptr;
  if (table == nullptr) throw Error(need, ": ", dlerror());
  return *static_cast<const Table*>(table);
}

}  // namespace kerf
