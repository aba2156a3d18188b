// Settles which axis of a TIFF or NIfTI file is which, and reads the pages that were picked.
#pragma once

#include "nodes/io/stack.h"

namespace kerf::io {

std::unique_ptr<Decoder> stack_decoder(const std::string& path, std::unique_ptr<Stack> stack,
                                       const Picks& picks);

// Puts the file's name before the cause of an error.
template <class Work>
auto naming(const std::string& path, const Work& work) try {
  return work();
} catch (const Error& error) {
  throw Error("cannot read ", path, ": ", error.what());
}

}  // namespace kerf::io
