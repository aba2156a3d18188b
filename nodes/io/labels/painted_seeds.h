// Seeds as a paint program leaves them.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::io {

// `colors` numbers the colours of `picture` from 1, with black at 0. Two kinds become unmarked, and
// the rest are numbered anew in their order: white, if it covers most of the picture, and the
// blends along soft edges, if there are many colours and most of them fill no square of 2x2.
// Throws an Error if the paint lies on a photograph, whose own flat patches would become seeds.
Labels painted_seeds(const Labels& colors, const Image& picture, Context& context);

// On a layer that is mostly transparent, black is paint too, and gets the next free number.
Labels with_black_paint(const Labels& colors, const Image& picture, Context& context);

}  // namespace kerf::io
