#include "runner/files/file_state.h"

#include <gtest/gtest.h>

#include <set>

#include "runner/files/disk.h"

namespace kerf {
namespace {

TEST(Fingerprints, DifferAtAnyChangeOfAByteOrOfTheLength) {
  std::set<std::uint64_t> seen;
  std::size_t made = 0;
  for (std::size_t size = 0; size <= 200; ++size) {
    for (std::size_t at = 0; at <= size; ++at, ++made) {
      std::string bytes(size, '\0');
      if (at < size) bytes[at] = 1;
      seen.insert(fingerprint_bytes(bytes));
    }
  }
  EXPECT_EQ(seen.size(), made);
}

TEST(Fingerprints, AreTheSameForAFileAsForItsBytes) {
  const std::string file = testing::TempDir() + "kerf-fingerprinted";
  std::string bytes;
  for (int i = 0; bytes.size() < 150001; ++i) bytes += std::to_string(i);
  write_file(file, bytes);
  EXPECT_EQ(fingerprint_file(file, look_at(file)), fingerprint_bytes(bytes));
  std::filesystem::remove(file);
}

}  // namespace
}  // namespace kerf
