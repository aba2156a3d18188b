#include "nodes/select/fallback.h"

#include <kerf/strips.h>

#include <atomic>
#include <cstring>

namespace kerf::select {
namespace {

bool contains(const Mask& mask, bool value, Context& context) {
  std::atomic<bool> found = false;
  for_strips(mask.grid(), context, [&](Strip strip) {
    if (!found && std::memchr(strip.of(mask), value ? 1 : 0, strip.size) != nullptr) found = true;
  });
  return found;
}

}  // namespace

const Mask& unless_uniform(const Mask& mask, const Mask& fallback, Context& context) {
  require_same_shape(fallback.grid(), "fallback", mask.grid(), "mask");
  return contains(mask, true, context) && contains(mask, false, context) ? mask : fallback;
}

}  // namespace kerf::select
