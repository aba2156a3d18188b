// What a fuzz target is, and what all of them share. See docs/hardening.md.
#pragma once

#include "nodes/basic/array_types.h"
#include "runner/engine/host.h"
#include "runner/words.h"
#include "tests/nodes/scratch_folder.h"

namespace kerf::fuzz {

// An object of this class at namespace scope adds a target.
struct Target {
  // It may end in a kerf::Error, which is a refusal of the input. Any other exception is a finding.
  using Run = void (*)(std::string_view input, Context& context);

  // Each of the `seeds` must run without a refusal. Their words make the dictionary.
  Target(const char* target_name, Run target_run, Words (*target_seeds)());

  const char* name;
  Run run;
  Words (*seeds)();
};

const Target& chosen_target();

[[noreturn]] void report_broken(std::string_view property);

inline void require(bool holds, std::string_view property) {
  if (!holds) report_broken(property);
}

// For a step that must not refuse, such as reading what kerf itself wrote.
template <class Step>
auto surely(const Step& step) try {
  return step();
} catch (const Error& error) {
  report_broken(error.what());
}

// Removes the first line, which in most targets holds options, and returns it.
std::string_view take_line(std::string_view& input);

// From the first line: TYPE AXES PICKS. The picks are a digit each for the time, the slice and the
// channel. A dash leaves the axes or a pick out.
basic::Wanted take_wanted(std::string_view& input);

// Converts a value to the C++ type that its type's name stands for, as a node's port does.
void pass_through_port(const Value& value, Context& context);

const ScratchFolder& scratch();

}  // namespace kerf::fuzz
