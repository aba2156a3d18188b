// Taking apart what users type, and suggesting what they may have meant.
#pragma once

#include <kerf/lowercase.h>

#include <string>
#include <string_view>
#include <vector>

namespace kerf {

using Words = std::vector<std::string>;

std::string_view trim(std::string_view text);
// At any of the `separators`, leaving out empty pieces.
Words split(std::string_view text, std::string_view separators);
std::string join(const Words& words, std::string_view separator);
// For exec and posix_spawn. It points into the words.
std::vector<char*> argv_of(Words& words);

// Letters, digits, '_' and '-', not beginning with a digit or '-'.
bool is_name(std::string_view text);

// The candidate of which `word` looks like a misspelling, or nothing.
std::string near_miss(std::string_view word, const Words& candidates);

// " Did you mean 'gamma'?", or else " LEAD a, b, c.", or nothing if there is no candidate.
std::string suggest(std::string_view word, const Words& candidates, std::string_view lead);

template <class Items>
Words names_of(const Items& items) {
  Words names;
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

// The item of that name, or nullptr.
template <class Items>
auto* find_named(Items& items, std::string_view name) {
  for (auto& item : items) {
    if (item.name == name) return &item;
  }
  return static_cast<decltype(&*items.begin())>(nullptr);
}

}  // namespace kerf
