// Refuses work on many labels that cannot fit in memory. The system would grant the address space,
// and end the whole process once the pages were touched.
#pragma once

#include <kerf/grid.h>
#include <kerf/limit.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace kerf {
namespace detail {

// The machine's bytes, or what the container or `ulimit -v` allows.
inline double bytes_of_memory() {
  rlimit addresses{};
  getrlimit(RLIMIT_AS, &addresses);
  double bytes =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (std::FILE* file = std::fopen("/sys/fs/cgroup/memory.max", "re")) {
    std::array<char, 32> text{};  // A number, or "max".
    double allowed = bytes;
    std::from_chars(text.data(), text.data() + std::fread(text.data(), 1, text.size(), file),
                    allowed);
    std::fclose(file);
    bytes = std::min(bytes, allowed);
  }
  return std::min(bytes, static_cast<double>(addresses.rlim_cur));
}

}  // namespace detail

// `job` names what needs `bytes`, for so many labels on that grid.
inline void require_room(double bytes, std::string_view job, const Grid& grid, Index labels) {
  const auto gibibytes = [](double size) { return std::ceil(10 * size / 0x1p30) / 10; };
  static const Limit limit("KERF_MAX_LABELS_GIB", gibibytes(detail::bytes_of_memory()), "GiB");
  if (bytes <= limit.value() * 0x1p30) return;
  throw Error(job, " needs ", gibibytes(bytes), " GiB for ", labels, " labels on ",
              grid.size_text(), ". Use fewer labels or fewer pixels, for that is over ",
              limit.text());
}

// For work that holds so many floats for each label at every pixel.
inline void require_room_for_floats(int floats, std::string_view job, const Grid& grid,
                                    Index labels) {
  require_room(4.0 * floats * static_cast<double>(grid.size()) * static_cast<double>(labels), job,
               grid, labels);
}

}  // namespace kerf
