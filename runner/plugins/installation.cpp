#include "runner/plugins/installation.h"

namespace kerf {

Installation Installation::of_this_program() {
  return {std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path()};
}

Path Installation::plugins() const { return root / KERF_PLUGIN_DIR; }
Path Installation::pipelines() const { return root / KERF_DATA_DIR / "pipelines"; }
Path Installation::plugin_template() const { return root / KERF_DATA_DIR / "template"; }

// In a wheel, the installation lies within the package.
Path Installation::python_package() const {
  return std::filesystem::exists(root / "_serving.py") ? root : plugins() / "python/kerf";
}

}  // namespace kerf
