// C streams, from and to which libjpeg and libpng work.
#pragma once

#include <kerf/error.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

namespace kerf::io {

struct CloseStream {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

inline Stream open_stream(const std::string& path) {
  Stream stream(std::fopen(path.c_str(), "rbe"));
  if (!stream) throw Error("cannot read ", path, ": ", std::generic_category().message(errno), ".");
  return stream;
}

// The bytes that `write(stream)` writes.
template <class Write>
std::string written_to_stream(const Write& write) {
  struct Memory {
    char* data = nullptr;
    std::size_t size = 0;
    ~Memory() { std::free(data); }
  } memory;
  const Stream stream(open_memstream(&memory.data, &memory.size));
  if (!stream) throw std::bad_alloc();
  write(stream.get());
  if (std::fflush(stream.get()) != 0) throw std::bad_alloc();
  return {memory.data, memory.size};
}

}  // namespace kerf::io
