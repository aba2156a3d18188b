// An open file or pipe, and reads and writes that carry on after a signal or a partial transfer.
#pragma once

#include <kerf/error.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>

namespace kerf {

// After a call that has left errno.
[[noreturn]] inline void fail_to_read(std::string_view file) {
  throw Error(file, ": cannot read it: ", std::strerror(errno), ".");
}
[[noreturn]] inline void fail_to_write(std::string_view file) {
  throw Error(file, ": cannot write it: ", std::strerror(errno), ".");
}

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  explicit operator bool() const { return number_ >= 0; }
  int number() const { return number_; }

  // These two return false and leave errno if they fail. A network file system may tell of a full
  // disk only on closing.
  bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }
  bool write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = ::write(number_, bytes.data(), bytes.size());
      if (count < 0 && errno != EINTR) return false;
      if (count > 0) bytes.remove_prefix(count);
    }
    return true;
  }

  // What it could read: less than the buffer holds only at the end of the file, or on an error.
  std::string_view read_at(off_t offset, std::span<char> buffer) const {
    std::size_t filled = 0;
    while (filled < buffer.size()) {
      const ssize_t count = pread(number_, buffer.data() + filled, buffer.size() - filled,
                                  offset + static_cast<off_t>(filled));
      if (count == 0 || (count < 0 && errno != EINTR)) break;
      if (count > 0) filled += count;
    }
    return {buffer.data(), filled};
  }

 private:
  int number_;
};

}  // namespace kerf
