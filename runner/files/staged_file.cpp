#include "runner/files/staged_file.h"

#include <dirent.h>
#include <fcntl.h>
#include <kerf/error.h>
#include <sys/stat.h>

#include <atomic>
#include <cstdio>
#include <set>

#include "runner/files/fingerprint.h"

namespace kerf {
namespace {

constexpr std::string_view temporary_prefix = ".kerf-part-";

// A temporary name is this, the process and a serial number.
std::string family_prefix(const std::filesystem::path& file) {
  const std::string_view name = file.native();
  return concat(temporary_prefix, fingerprint(name.substr(name.rfind('/') + 1)), "-");
}

}  // namespace

StagedFile::StagedFile(const std::filesystem::path& file, const std::filesystem::path& family)
    : name_(file), destination_(file) {
  const FileState existing = look_at(name_);
  if (existing.kind == FileState::Kind::folder || is_device(name_, existing)) {
    file_ = Descriptor(open(name_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!file_) fail_to_write(name_);
    return;
  }
  // Through a link, as a shell would write.
  if (existing.is_link && existing.regular()) destination_ = std::filesystem::canonical(file);
  create(family.empty() ? file : family);
  if (existing.regular()) fchmod(file_.number(), existing.permissions);
}

StagedFile::StagedFile(StagedFile&& other) noexcept
    : name_(std::move(other.name_)),
      destination_(std::move(other.destination_)),
      temporary_(std::exchange(other.temporary_, {})),
      file_(std::move(other.file_)),
      pending_(std::move(other.pending_)) {}

StagedFile::~StagedFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void StagedFile::create(const std::filesystem::path& family) {
  static std::atomic<int> serial{0};
  const std::string folder = destination_.substr(0, destination_.rfind('/') + 1);
  for (bool made_folder = false; !file_;) {
    temporary_ = concat(folder, family_prefix(family), getpid(), "-", serial++);
    file_ = Descriptor(open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file_ || errno == EEXIST) continue;
    if ((errno != ENOENT && errno != ENOTDIR) || folder.empty() || std::exchange(made_folder, true))
      fail_to_write(name_);
    const std::filesystem::path missing = std::filesystem::path(folder).parent_path();
    std::error_code error;
    std::filesystem::create_directories(missing, error);
    if (error) throw Error(missing.string(), ": cannot create it: ", error.message(), ".");
  }
}

void StagedFile::append(std::string_view contents) {
  constexpr std::size_t worth_a_call = 65536;
  if (pending_.size() + contents.size() < worth_a_call) {
    pending_ += contents;
    return;
  }
  write_pending();
  if (!file_.write(contents)) fail_to_write(name_);
}

void StagedFile::write_pending() {
  if (!file_.write(pending_)) fail_to_write(name_);
  pending_.clear();
}

FileState StagedFile::close() {
  write_pending();
  const FileState state = look_at(file_);
  if (!file_.close()) fail_to_write(name_);
  return state;
}

void StagedFile::commit() {
  if (file_) close();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), destination_.c_str()) != 0)
    fail_to_write(name_);
  temporary_.clear();
}

bool Leftovers::search(const std::filesystem::path& folder) {
  // Several times faster than a directory_iterator, and there may be a million files.
  if (DIR* listing = opendir(folder.c_str())) {
    while (const dirent* entry = readdir(listing)) {
      const std::string_view name = entry->d_name;
      if (!name.starts_with(temporary_prefix)) continue;
      by_family_.emplace(name.substr(0, name.find('-', temporary_prefix.size()) + 1),
                         folder / name);
    }
    closedir(listing);
  }
  return !by_family_.empty();
}

void Leftovers::remove_those_of(const std::filesystem::path& file) {
  const auto [begin, end] = by_family_.equal_range(family_prefix(file));
  for (auto leftover = begin; leftover != end; ++leftover) {
    std::error_code gone;
    const std::filesystem::path real =
        std::filesystem::weakly_canonical(std::filesystem::absolute(file), gone);
    if (std::filesystem::equivalent(leftover->second.parent_path(), real.parent_path(), gone))
      std::filesystem::remove(leftover->second, gone);
  }
}

void remove_leftovers_of(const std::vector<std::filesystem::path>& files) {
  Leftovers leftovers;
  std::set<std::filesystem::path> searched;
  for (const std::filesystem::path& file : files) {
    if (searched.insert(file.parent_path()).second) leftovers.search(file.parent_path() / ".");
    leftovers.remove_those_of(file);
  }
}

}  // namespace kerf
