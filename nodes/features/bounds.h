// The box around the pixels of a mask, or of one label.
#pragma once

#include <kerf/geometry.h>
#include <kerf/planes.h>

#include <optional>

namespace kerf::features {

// The smallest region that holds all the pixels of that value, if there are any.
template <class T>
std::optional<Region> bounds_of(const Planes<T>& planes, T value, Context& context);

}  // namespace kerf::features
