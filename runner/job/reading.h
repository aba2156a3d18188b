// One input as it is read. Items that name the same files share it, and each part of the work is
// done by the first to ask.
#pragma once

#include <mutex>
#include <optional>

#include "runner/files/file_state.h"
#include "runner/values/given.h"

namespace kerf {

// All members may be called from any thread.
class Reading {
 public:
  // `sibling` reads another part of the same files, which are then looked at only once.
  Reading(Given given, Library& library, const Reading* sibling = nullptr)
      : given_(std::move(given)),
        library_(library),
        files_(sibling != nullptr ? sibling->files_ : std::make_shared<Files>()) {}

  const Given& given() const { return given_; }

  // Of its files, as they were when first looked at.
  const std::vector<FileState>& states();
  const std::vector<std::uint64_t>& fingerprints();

  // How large it will be, without decoding it: in pixels where a reader tells, or else in bytes.
  Index weight(const ReadOptions& options);

  // If it fails, it does so in the same way for all.
  Value value(const Cancellation* cancellation, const ReadOptions& options);

 private:
  struct Files {
    std::recursive_mutex looking;
    std::vector<FileState> states;
    std::vector<std::uint64_t> fingerprints;
  };

  Index weight_of(const Path& file, const FileState& state, const ReadOptions& options) const;

  Given given_;
  Library& library_;
  std::shared_ptr<Files> files_;
  std::optional<Index> weight_;
  std::mutex decoding_;
  Value value_;
  std::exception_ptr failure_;
};

}  // namespace kerf
