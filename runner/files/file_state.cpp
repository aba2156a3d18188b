#include "runner/files/file_state.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>

#include "runner/files/fingerprint.h"

namespace kerf {
namespace {

constexpr std::size_t hashed_at_once = 65536;

// Each word of a hash waits for the one before it, so several hashes take the words in turn.
void add_chunk(std::string_view chunk, Fingerprint& hash) {
  constexpr std::size_t lanes = 8;
  std::array<Fingerprint, lanes> parts;
  for (std::uint64_t word = 0; chunk.size() >= lanes * sizeof word;
       chunk.remove_prefix(lanes * sizeof word)) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < lanes; ++i) {
      std::memcpy(&word, &chunk[i * sizeof word], sizeof word);
      parts[i].add(word);
    }
  }
  for (const Fingerprint& part : parts) hash.add(part.value());
  hash.add(chunk);
}

std::uint64_t nanoseconds(const timespec& time) {
  return static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec;
}

FileState state_of(const struct stat& status, bool is_link) {
  using Kind = FileState::Kind;
  return {S_ISREG(status.st_mode)   ? Kind::regular
          : S_ISDIR(status.st_mode) ? Kind::folder
                                    : Kind::other,
          is_link,
          status.st_mode & 07777,
          static_cast<std::uint64_t>(status.st_size),
          nanoseconds(status.st_mtim),
          nanoseconds(status.st_ctim)};
}

}  // namespace

FileState look_at(const std::string& file) {
  struct stat status {};
  if (lstat(file.c_str(), &status) != 0) return {};
  const bool is_link = S_ISLNK(status.st_mode);
  if (is_link && stat(file.c_str(), &status) != 0) return {.is_link = true};
  return state_of(status, is_link);
}

FileState look_at(const Descriptor& file) {
  struct stat status {};
  return fstat(file.number(), &status) == 0 ? state_of(status, false) : FileState();
}

bool is_device(const std::string& file) { return is_device(file, look_at(file)); }

bool is_device(std::string_view file, const FileState& state) {
  return state.kind == FileState::Kind::other || file.starts_with("/proc/") ||
         (file.starts_with("/dev/") && !file.starts_with("/dev/shm/"));
}

std::uint64_t fingerprint_bytes(std::string_view bytes) {
  Fingerprint hash;
  for (std::size_t at = 0; at < bytes.size(); at += hashed_at_once)
    add_chunk(bytes.substr(at, hashed_at_once), hash);
  return hash.value();
}

std::uint64_t fingerprint_file(const std::string& file, const FileState& state) {
  const Descriptor opened(state.regular() ? open(file.c_str(), O_RDONLY | O_CLOEXEC) : -1);
  if (!opened) return no_contents;
  Fingerprint hash;
  std::array<char, hashed_at_once> buffer;
  for (std::uint64_t at = 0; at < state.size; at += hashed_at_once) {
    const std::size_t length = std::min<std::uint64_t>(hashed_at_once, state.size - at);
    const std::string_view chunk = opened.read_at(static_cast<off_t>(at), {buffer.data(), length});
    if (chunk.size() < length) return no_contents;
    add_chunk(chunk, hash);
  }
  return hash.value();
}

}  // namespace kerf
