// Zip files. They are a module, since libzip takes longer to load than a small photograph to read.
#pragma once

#include <map>
#include <memory>

#include "nodes/basic/npy.h"

namespace kerf::basic {

// An open file. Its errors name it.
class Archive {
 public:
  virtual ~Archive() = default;

  virtual std::vector<std::string> names() const = 0;
  // Calls `use`, which must read all of the entry.
  virtual void read(const std::string& name, const std::function<void(const ByteSource&)>& use) = 0;
};

struct ZipCodec {
  std::unique_ptr<Archive> (*open)(const std::string& path);
  // The contents by their names. It is uncompressed, and has no date in it.
  std::string (*encode)(const std::map<std::string, std::string>& entries);
};

}  // namespace kerf::basic
