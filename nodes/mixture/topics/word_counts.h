// A bag of visual words for each region (Russell, Efros, Sivic, Freeman and Zisserman 2006).
#pragma once

#include <kerf/labels.h>

namespace kerf::mixture {

// Row r counts the pixels of region r + 1 that bear each word. Word w of vocabulary v has the
// column w * vocabularies + v, which thus is the same in every image. There are as many rows and
// columns as the highest numbers need. Regions below 1 and words below 0 are left out.
Array count_words(std::span<const Labels> vocabularies, const Labels& regions, Context& context);

// Gives each pixel of region r + 1 the column of the highest number in row r of `shares`, and
// pixels in no region the number of columns.
Labels label_regions(const Labels& regions, const Array& shares, Context& context);

}  // namespace kerf::mixture
