// For comparing words in either case, whatever the locale. Other plugins include this too.
#pragma once

#include <string>

namespace kerf {

inline std::string ascii_lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
  return lower;
}

}  // namespace kerf
