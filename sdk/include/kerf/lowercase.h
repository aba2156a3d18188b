// For comparing words in either case, whatever the locale.
#pragma once

#include <string>
#include <string_view>

namespace kerf {

inline std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
  return lower;
}

}  // namespace kerf
