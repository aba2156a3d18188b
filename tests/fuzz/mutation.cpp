// libFuzzer changes bytes, which mostly breaks a text's syntax. Half of the time, this replaces a
// whole word or number instead, which reaches the code behind the syntax.
#include <kerf/random.h>

#include "tests/fuzz/target.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace kerf::fuzz {
namespace {

bool is_in_word(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.'; }

// The first at or after a random place. A text may have none, or none after that place.
std::string_view some_word(std::string_view text, Random& random) {
  const auto* inside =
      std::find_if(text.begin() + random.below(std::ssize(text) + 1), text.end(), is_in_word);
  const auto* begin = inside;
  while (begin != text.begin() && is_in_word(begin[-1])) --begin;
  return {begin, std::find_if_not(inside, text.end(), is_in_word)};
}

std::string_view some_replacement(std::string_view text, Random& random) {
  static const Words extremes = split(
      concat("0 0 0 1 -1 2 0.5 255 65536 2147483647 2147483648 4294967296 99999999999999 ",
             "9223372036854775807 -9223372036854775808 18446744073709551615 1e99 1.7976931e308 ",
             R"(-1e308 5e-324 nan inf "NaN" null true "" [] [0] [[]] {} )", std::string(300, 'a')),
      " ");
  static const Words seeds = chosen_target().seeds();
  switch (random.below(3)) {
    case 0: return some_word(text, random);
    case 1: return some_word(seeds[random.below(std::ssize(seeds))], random);
    default: return extremes[random.below(std::ssize(extremes))];
  }
}

std::string with_a_word_replaced(std::string text, Random& random) {
  const std::string_view word = some_word(text, random);
  return text.replace(word.data() - text.data(), word.size(),
                      std::string(some_replacement(text, random)));
}

}  // namespace
}  // namespace kerf::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  kerf::Random random(seed);
  if (random.below(2) == 0) return LLVMFuzzerMutate(data, size, most);
  char* text = reinterpret_cast<char*>(data);
  return kerf::fuzz::with_a_word_replaced({text, size}, random).copy(text, most);
}
