// From what users type to the inputs of a node or pipeline. What is wrong throws a Mistake.
#pragma once

#include "runner/job/item.h"
#include "runner/values/given.h"

namespace kerf {

// The words NAME=VALUE of a command line.
std::vector<Setting> parse_settings(const Words& words, const Signature& target);

// Takes axes=, series=, time=, slice=, channel= and spacing= out of the settings, unless they are
// inputs.
ReadOptions take_read_options(std::vector<Setting>& settings, const Signature& target);

// By the names of a PlanRequest. The settings of a list are gathered into one.
using GivenInputs = std::vector<std::pair<std::string, Given>>;
GivenInputs read_settings(const std::vector<Setting>& settings, const Signature& target,
                          Library& library);

// The error's message, after the item's place.
std::string failure_text(const Item& item, const std::exception& error);

}  // namespace kerf
