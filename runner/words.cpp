#include "runner/words.h"

#include <kerf/error.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace kerf {
namespace {

// Insertions, deletions, changes, and swaps of neighbours (Damerau 1964).
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

Words split(std::string_view text, std::string_view separators) {
  Words pieces;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, begin), text.size());
    if (end > begin) pieces.emplace_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return pieces;
}

std::string join(const Words& words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words)
    text += concat(&word == words.data() ? "" : separator, word);
  return text;
}

std::vector<char*> argv_of(Words& words) {
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  return arguments;
}

bool is_name(std::string_view text) {
  const auto inner = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  return !text.empty() && (text[0] < '0' || text[0] > '9') && text[0] != '-' &&
         std::ranges::all_of(text, inner);
}

std::string near_miss(std::string_view word, const Words& candidates) {
  const std::string typed = lowercase(word);
  std::size_t best = 4;
  std::string nearest;
  for (const std::string& candidate : candidates) {
    if (typed.size() > candidate.size() + best) continue;
    const std::size_t distance = edit_distance(typed, lowercase(candidate));
    // About one slip in four letters.
    if (distance < best && distance <= (std::max(typed.size(), candidate.size()) + 1) / 4) {
      best = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggest(std::string_view word, const Words& candidates, std::string_view lead) {
  if (candidates.empty()) return {};
  if (const std::string meant = near_miss(word, candidates); !meant.empty()) {
    return concat(" Did you mean '", meant, "'?");
  }
  constexpr std::ptrdiff_t most = 24;
  const Words shown(candidates.begin(),
                    candidates.begin() + std::min(std::ssize(candidates), most));
  return concat(" ", lead, " ", join(shown, ", "), std::ssize(candidates) > most ? ", ..." : ".");
}

}  // namespace kerf
