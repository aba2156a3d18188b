// What STAPLE found out about the raters, as tables.
#pragma once

#include <kerf/table.h>

#include "nodes/mixture/fusion/staple.h"

namespace kerf::mixture {

// The columns rater, file, reliability and accuracy; for two labels also sensitivity and
// specificity, with the higher label as the object.
Table reliability_table(std::span<const Labels> images, const Ballots& ballots,
                        std::span<const Confusion> confusions);

// The columns rater, truth, label, pixels and probability.
Table confusion_table(std::span<const Confusion> confusions);

}  // namespace kerf::mixture
