// Deflates bytes that come in long runs, as masks and labels do, many times faster than a search
// for matches. A run is its byte and copies of that at the distance 1, in the fixed code of RFC
// 1951.
#pragma once

#include <kerf/field.h>

#include <optional>

namespace kerf::io {

// A zlib stream (RFC 1950) of these rows, each one run of bytes in memory. Nothing if the runs are
// so short that a search would pay.
std::optional<std::string> deflate_runs(const Field& field, Index first_row, Index rows);

}  // namespace kerf::io
