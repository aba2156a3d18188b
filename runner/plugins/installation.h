// Where kerf's own files are. A build folder has the same layout as an installation.
#pragma once

#include <filesystem>

namespace kerf {

using Path = std::filesystem::path;

struct Installation {
  static Installation of_this_program();

  Path plugins() const;
  Path pipelines() const;
  Path plugin_template() const;
  Path python_package() const;

  Path root;
};

}  // namespace kerf
