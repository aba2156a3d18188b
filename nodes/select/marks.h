// Reads what a person has marked as object and as background. Each `mark_` function overwrites
// `seeds` where there is a mark, and leaves the rest.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::select {

inline constexpr std::int32_t unmarked = 0;
inline constexpr std::int32_t background = 1;
inline constexpr std::int32_t object = 2;

// Gives the marked pixels of a mask their sides.
void impose_marks(const Seeds& seeds, Mask& mask, Context& context);

// Pixels of alpha 0 are background.
void mark_transparent(const Image& image, Seeds& seeds, Context& context);

void mark_trimap(const Trimap& trimap, Seeds& seeds, Context& context);

// Green is the object and red the background: on black, on white, on a transparent layer, or on a
// copy of the photo, where only what differs from the photo counts. A canvas that has only other
// colours on it is an error.
void mark_strokes(const Strokes& strokes, const Image& photo, Seeds& seeds, Context& context);

}  // namespace kerf::select
