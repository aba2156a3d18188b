#include "runner/engine/sameness.h"

#include <kerf/equal.h>

#include <algorithm>

namespace kerf {
namespace {

bool same_body(const Graph& a, const Graph& b) {
  return a.parameters == b.parameters && a.results == b.results &&
         std::ranges::equal(a.steps, b.steps, [](const Step& x, const Step& y) {
           return x.inputs == y.inputs && x.outputs == y.outputs && covered_by(x, y);
         });
}

}  // namespace

bool plainly_same(const Value& a, const Value& b) {
  if (a.raw() == b.raw()) return true;
  if (a.is(KERF_LIST) && b.is(KERF_LIST)) {
    bool same = a.size() == b.size();
    for (std::size_t i = 0; same && i < a.size(); ++i) same = plainly_same(a.at(i), b.at(i));
    return same;
  }
  const bool small = (a.is(KERF_ARRAY) && a.raw()->rank == 0) || a.type() == "text" ||
                     a.type() == "box" || a.type() == "points";
  return small && same_contents(a, b);
}

bool covered_by(const Step& a, const Step& b) {
  if (a.work.index() != b.work.index() || a.place.text() != b.place.text()) return false;
  if (const auto* call = std::get_if<Call>(&a.work)) {
    const Call& other = std::get<Call>(b.work);
    return call->node == other.node &&
           std::ranges::equal(call->wanted, other.wanted, std::less_equal());
  }
  if (const auto* loop = std::get_if<Repeat>(&a.work)) {
    return same_body(loop->body, std::get<Repeat>(b.work).body);
  }
  if (const auto* loop = std::get_if<Each>(&a.work)) {
    // A result that the body itself reads is listed only if something outside reads it too.
    const auto is_listed = [](Wire now, Wire before) {
      return now == no_wire || before != no_wire;
    };
    return same_body(loop->body, std::get<Each>(b.work).body) &&
           std::ranges::equal(a.outputs, b.outputs, is_listed);
  }
  return a.path == b.path;  // What glue does follows from where it was written.
}

}  // namespace kerf
