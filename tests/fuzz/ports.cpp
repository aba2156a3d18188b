// What happens before and after a reader of values: a port wants a type, and converts to it.
#include <kerf/node.h>

#include "nodes/maxflow/flow_problem.h"
#include "nodes/outline/run_lengths.h"
#include "tests/fuzz/target.h"

namespace kerf::fuzz {
namespace {

template <class... Types>
void convert_to_one_of(const Value& value, Context& context) {
  ((value.type() == Codec<Types>::type.name ? void(from_value<Types>(value, context)) : void()),
   ...);
}

}  // namespace

basic::Wanted take_wanted(std::string_view& input) {
  Words words = split(take_line(input), " ");
  words.resize(3);
  words[2].resize(3);
  const auto pick = [&](int i) {
    const char digit = words[2][i];
    return digit >= '0' && digit <= '9' ? std::optional<Index>(digit - '0') : std::nullopt;
  };
  const bool is_companion = words[0] == "mask";
  return {words[0], {words[1] == "-" ? "" : words[1], {}, pick(0), pick(1), pick(2), is_companion}};
}

void pass_through_port(const Value& value, Context& context) {
  convert_to_one_of<Box, Points, Grid, Table, Field, Image, Strokes, Trimap, Features, Labels, Mask,
                    Seeds, Unary, Pairwise, Mixture, maxflow::FlowProblem, outline::RunLengths>(
      value, context);
}

}  // namespace kerf::fuzz
