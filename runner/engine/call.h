// Calls one node, and holds it to its declaration.
#pragma once

#include "runner/engine/host.h"
#include "runner/plugins/signature.h"

namespace kerf {

using Values = std::vector<Value>;

inline Values values_of(const std::vector<Value::Named>& named) {
  Values values;
  values.reserve(named.size());
  for (const auto& [name, value] : named) values.push_back(value);
  return values;
}

// An output that is unset, or of the wrong type or shape: a fault of the plugin, not of its input.
class BrokenOutput : public Error {
 public:
  using Error::Error;
};

// Absent inputs take their defaults. Throws Cancelled, BrokenOutput, or an Error: the node's own,
// or that of an input that breaks its port's rules.
Values call_node(const Node& node, Values inputs, std::span<const std::uint8_t> wanted,
                 HostCall& call);

// For readers, writers and the like. Leaves out the named inputs that the node does not declare; an
// empty name means its first input. Returns the named output, or else the first.
Value call_node(const Node& node, const std::vector<Value::Named>& inputs,
                const Cancellation* cancellation = nullptr, std::string_view output = {});

}  // namespace kerf
