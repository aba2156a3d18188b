// What the names of files say: whether one may be an input, and its stem.
#pragma once

#include "runner/values/formats.h"

namespace kerf {

// Whether this text, given for that type, is the name of a file.
bool names_file(const std::string& text, const TypeInfo& type);

// Whether a file that was found in a folder may hold that type.
bool suits(const std::string& file, const TypeInfo& type);

// Without its folder and its extension, of which .gz is a part.
std::string_view stem_of(std::string_view file);

}  // namespace kerf
