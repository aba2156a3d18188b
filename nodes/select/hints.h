// From a box, strokes or a trimap to the hard constraints of a cut-out and a first guess at it.
#pragma once

#include <kerf/geometry.h>
#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::select {

// Each may be null. Strokes override the trimap, which overrides the box.
struct Given {
  const Box* box = nullptr;
  const Strokes* strokes = nullptr;
  const Trimap* trimap = nullptr;
  bool required = true;      // Whether it is an error to say nothing about the object.
  bool transparent = false;  // Whether unmarked pixels of alpha 0 are background.
};

// 1 is the background and 2 the object.
Seeds fix_marks(const Image& image, const Given& given, Context& context);

// The guess is the inside of the box. Without one, it is what is nearer to the object's marks than
// to the background's. Where nothing shows the background, the image's border is guessed to be it.
Mask first_guess(const Image& image, const Box* box, const Seeds& fixed, Context& context);

// The marks alone: 1 is the background and 2 the object. Either source may be null, and seeds
// override strokes. With `both`, it is an error to leave a side unmarked.
Seeds read_marks(const Image& image, const Strokes* strokes, const Seeds* seeds, bool both,
                 Context& context);

}  // namespace kerf::select
