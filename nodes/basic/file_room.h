// Memory for the contents of a file. The io plugin includes this too.
#pragma once

#include <sys/mman.h>

#include <memory>
#include <string>

namespace kerf {

// Lets `contents` grow to `size` bytes in huge pages. Small ones take longer to map than to fill.
inline void reserve_for_file(std::string& contents, std::size_t size) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  contents.reserve(size);
  void* first = contents.data();
  if (std::align(huge_page, huge_page, first, size) != nullptr)
    madvise(first, size / huge_page * huge_page, MADV_HUGEPAGE);
}

}  // namespace kerf
