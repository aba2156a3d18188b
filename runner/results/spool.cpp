#include "runner/results/spool.h"

#include <fcntl.h>
#include <kerf/error.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace kerf {
namespace {

// Not every file system has files without a name.
int open_nameless(const std::filesystem::path& near) {
  std::error_code unreadable;
  std::filesystem::path folder = std::filesystem::absolute(near).parent_path();
  while (folder.has_relative_path() && !exists(folder, unreadable)) folder = folder.parent_path();
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
  if (descriptor >= 0) return descriptor;
  for (const std::filesystem::path& in :
       {folder, std::filesystem::temp_directory_path(unreadable)}) {
    std::string name = in / ".kerf-spool-XXXXXX";
    if (const int named = mkostemp(name.data(), O_CLOEXEC); named >= 0) {
      unlink(name.c_str());
      return named;
    }
  }
  return -1;
}

}  // namespace

std::size_t Spool::add(std::string_view text) {
  constexpr std::size_t most_pending = std::size_t{1} << 18;
  const std::size_t place = end();
  const std::size_t size = text.size();
  pending_.append(reinterpret_cast<const char*>(&size), sizeof(size)).append(text);
  if (pending_.size() > most_pending) store();
  return place;
}

std::string Spool::take(std::size_t& place) {
  std::size_t size = 0;
  copy_out(place, &size, sizeof(size));
  std::string text(size, '\0');
  copy_out(place + sizeof(size), text.data(), size);
  place += sizeof(size) + size;
  return text;
}

void Spool::store() {
  if (!descriptor_) descriptor_ = Descriptor(open_nameless(file_));
  if (!descriptor_ || !descriptor_.write(pending_)) fail_to_write(file_.native());
  stored_ += pending_.size();
  pending_.clear();
}

// A text is either stored or pending, never partly both.
void Spool::copy_out(std::size_t place, void* to, std::size_t size) const {
  if (place >= stored_) {
    std::memcpy(to, pending_.data() + (place - stored_), size);
  } else if (descriptor_.read_at(static_cast<off_t>(place), {static_cast<char*>(to), size}).size() <
             size) {
    fail_to_write(file_.native());
  }
}

}  // namespace kerf
