#include "runner/batch/journal.h"

#include <fcntl.h>
#include <kerf/error.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>

#include "runner/files/disk.h"
#include "runner/files/fingerprint.h"

namespace kerf {
namespace {

constexpr std::string_view journal_name = ".kerf-journal";

struct RecordHead {
  static constexpr std::uint16_t version_mark = 0xf14b;

  std::uint16_t mark;
  std::uint16_t ok;
  std::uint32_t size;
  std::uint64_t slot;
  std::uint64_t checksum;
};

std::uint64_t checksum_of(const JournalRecord& record) {
  return fingerprint(record.slot, record.ok ? 1U : 0U, record.body);
}

std::string framed(const JournalRecord& record) {
  const RecordHead head{RecordHead::version_mark, record.ok,
                        static_cast<std::uint32_t>(record.body.size()), record.slot,
                        checksum_of(record)};
  return concat(std::string_view(reinterpret_cast<const char*>(&head), sizeof head), record.body);
}

// A full disk or a power cut can tear a record that others then follow, so after a bad one the
// search goes on from the next byte.
void index_records(const Descriptor& file, std::uint32_t journal,
                   std::vector<Journals::Entry>& entries) {
  const std::uint64_t end = look_at(file).size;
  std::string buffer(std::size_t{1} << 18, '\0');
  std::string_view window;
  std::uint64_t at = 0;
  const auto see = [&](std::size_t size) {
    if (size > end - at) return false;
    if (window.size() >= size) return true;
    buffer.resize(std::max(buffer.size(), size));
    window = file.read_at(static_cast<off_t>(at), buffer);
    return window.size() >= size;
  };
  for (RecordHead head{}; see(sizeof head);) {
    std::memcpy(&head, window.data(), sizeof head);
    std::size_t step = 1;
    if (head.mark == RecordHead::version_mark && see(sizeof head + head.size) &&
        head.checksum ==
            checksum_of({head.slot, head.ok != 0, window.substr(sizeof head, head.size)})) {
      entries.push_back({head.slot, at + sizeof head, head.size, journal, head.ok != 0});
      step = sizeof head + head.size;
    }
    at += step;
    window.remove_prefix(std::min(step, window.size()));
  }
}

std::string read_body(const Descriptor& file, const Journals::Entry& entry) {
  std::string body(entry.size, '\0');
  if (file.read_at(static_cast<off_t>(entry.offset), body).size() < body.size())
    throw Error("a journal of the batch can no longer be read. Run the command again.");
  return body;
}

// There is a journal for each shard, and the usual limit is 1,024 files.
void allow_many_open_files() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// Where a file system has no locks, the shard's name alone keeps writers apart.
bool take_journal(const Descriptor& file) {
  if (flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  struct stat status {};
  return fstat(file.number(), &status) != 0 || status.st_nlink > 0;  // Not just now compacted.
}

}  // namespace

Journals::Journals(const std::filesystem::path& folder) {
  allow_many_open_files();
  for (const std::filesystem::path& name : match_files(folder, concat(journal_name, "*"))) {
    const Descriptor& file = files_.emplace_back(open(name.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) fail_to_read(name.native());
    index_records(file, files_.size() - 1, entries_);
  }
  std::ranges::sort(entries_, {}, &Entry::slot);
}

std::span<const Journals::Entry> Journals::find(std::uint64_t slot) const {
  // Clang 14 cannot compile GCC 12's equal_range.
  return {std::ranges::lower_bound(entries_, slot, {}, &Entry::slot),
          std::ranges::upper_bound(entries_, slot, {}, &Entry::slot)};
}

std::string Journals::body(const Entry& entry) const {
  return read_body(files_[entry.journal], entry);
}

JournalWriter::JournalWriter(const std::filesystem::path& folder, const std::string& shard) {
  std::error_code shows_on_opening;
  std::filesystem::create_directories(folder, shows_on_opening);
  for (int n = 1; !file_ || !take_journal(file_); ++n) {
    name_ =
        folder / concat(journal_name, shard.empty() ? "" : "-", shard, n > 1 ? concat(".", n) : "");
    file_ = Descriptor(open(name_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
    if (!file_) fail_to_write(name_.native());
  }
  inherited_ = look_at(file_).size;
}

void JournalWriter::append(const JournalRecord& record) const {
  if (!file_.write(framed(record))) fail_to_write(name_.native());
}

// Only a success of this run is known to have reached its files. So it supersedes all that came
// before it in its slot, while any other record supersedes only failures.
void JournalWriter::compact() {
  if (inherited_ == 0 || look_at(file_).size < inherited_ + inherited_ / 4) return;
  std::vector<Journals::Entry> entries;
  index_records(file_, 0, entries);
  std::ranges::stable_sort(entries, {}, &Journals::Entry::slot);
  std::vector<Journals::Entry> live;
  for (auto first = entries.begin(); first != entries.end();) {
    const auto last =
        std::ranges::upper_bound(entries, first->slot, {}, &Journals::Entry::slot) - 1;
    const bool settled = last->ok && last->offset >= inherited_;
    for (; first <= last; ++first) {
      if (first == last || (!settled && first->ok)) live.push_back(*first);
    }
  }
  if (8 * live.size() > 7 * entries.size()) return;
  std::ranges::sort(live, {}, &Journals::Entry::offset);
  remove_leftovers_of({name_});
  StagedFile staged(name_);
  for (const Journals::Entry& entry : live)
    staged.append(framed({entry.slot, entry.ok != 0, read_body(file_, entry)}));
  staged.commit();
}

}  // namespace kerf
