// Flow problems in DIMACS's format.
#include "nodes/maxflow/dimacs.h"

#include <kerf/equal.h>

#include "tests/fuzz/target.h"

namespace kerf::fuzz {
namespace {

void run_dimacs(std::string_view input, Context& context) {
  const maxflow::FlowProblem problem = maxflow::decode_dimacs(input, "a.max", context);
  const Value again = surely([&] {
    maxflow::FlowProblem::from(problem.value(), context);
    return maxflow::decode_dimacs(maxflow::encode_dimacs(problem), "a.max", context).value();
  });
  require(same_contents(problem.value(), again), "a graph comes back as it was written");
}

Words dimacs_seeds() {
  return {"c a comment\np max 3 2\nn 1 s\nn 3 t\na 1 2 5\na 2 3 9223372036854775807\n",
          "a 1 2 +5\r\n\r\n\tn 2 t\r\na 2 2 1.0e3\r\nn 1 s\r\np max 2 2"};
}

const Target dimacs_target("dimacs", run_dimacs, dimacs_seeds);

}  // namespace
}  // namespace kerf::fuzz
