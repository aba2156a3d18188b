// Planes that hold one value throughout.
#pragma once

#include <kerf/strips.h>

namespace kerf::features {

template <class T>
void set_all(Planes<T>& planes, std::type_identity_t<T> value, Context& context) {
  for_strips(planes.grid(), context, [&](Strip strip) {
    for (int c = 0; c < planes.channels(); ++c) std::fill_n(strip.of(planes, c), strip.size, value);
  });
}

}  // namespace kerf::features
