// Keeps texts on disk until the end of a batch, in a file without a name, which no crash can leave
// behind.
#pragma once

#include <filesystem>
#include <string>

#include "runner/files/descriptor.h"

namespace kerf {

class Spool {
 public:
  // It lies near the file that it is for, since /tmp may be small or in memory.
  explicit Spool(std::filesystem::path file) : file_(std::move(file)) {}

  // Returns its place. The first is at 0.
  std::size_t add(std::string_view text);
  // The text at `place`, which moves on to the next.
  std::string take(std::size_t& place);
  std::size_t end() const { return stored_ + pending_.size(); }

 private:
  void store();
  void copy_out(std::size_t place, void* to, std::size_t size) const;

  std::filesystem::path file_;
  Descriptor descriptor_;
  std::size_t stored_ = 0;
  std::string pending_;  // Not a FILE's buffer, which a forked worker might write a second time.
};

}  // namespace kerf
