#include "runner/job/kept_run.h"

#include <kerf/random.h>
#include <unistd.h>

#include <fstream>

#include "tests/runner/fixture.h"

namespace kerf {
namespace {

class Kept : public PipelineTest {
 protected:
  using Ran = std::multiset<std::string>;

  Kept() {
    // As a cut-out is made: a costly stage for the box, and then one for any strokes.
    std::ofstream(inner) << R"(
kerf: 1
inputs:
  image: int
  box: {type: int, default: 0}
  strokes: {type: int, optional: true}
  rounds: {type: int, default: 2}
nodes:
  color: {use: probe.sum, a: $image}
  fit:
    repeat: $rounds
    carry: {mask: {first: $box, next: $cut}}
    nodes:
      edges: {use: probe.sum, a: $color}
      cut: {use: probe.total, numbers: [$edges, $mask]}
  fixed: {choose: $strokes, cases: {given: {use: probe.sum, a: $fit, b: $strokes}, absent: $fit}}
  soft: {use: probe.sum, a: $fixed}
outputs: {mask: $fixed, alpha: $soft, large: $soft.large})";
  }
  ~Kept() override { std::filesystem::remove(inner); }

  const Pipeline& outer(const std::string& more = "") {
    return load(concat(R"(
inputs:
  image: int
  box: {type: int, optional: true}
  strokes: {type: int, optional: true}
outputs: {mask: $in.mask, alpha: $in.alpha, large: $in.large}
nodes:
  in: {image: $image, box: $box, strokes: $strokes, use: )",
                       inner, more, "}"));
  }

  static PlanRequest asking(const std::map<std::string, int>& inputs, Words outputs = {"mask"}) {
    PlanRequest request{{}, std::move(outputs)};
    for (const auto& [name, value] : inputs) request.inputs.push_back({name, to_value(value)});
    return request;
  }

  Ran ran(KeptRun& kept, const PlanRequest& request) {
    visits.names.clear();
    kept.execute(request);
    return visits.names;
  }

  int once(const Pipeline& pipeline, const PlanRequest& request) {
    return number<int>(run_once(pipeline, request, catalog.library())[0]);
  }

  const std::string inner = concat(testing::TempDir(), "kerf-kept-", getpid(), ".yaml");
};

TEST_F(Kept, StrokesThatComeChangeAndGoRepeatNoEarlierStageOfANestedPipeline) {
  KeptRun kept(outer(), catalog.library(), {nullptr, {&visits}});
  EXPECT_EQ(ran(kept, asking({{"image", 1}, {"box", 5}})),
            (Ran{"in.color", "in.fit[0].edges", "in.fit[0].cut", "in.fit[1].cut"}));
  EXPECT_EQ(ran(kept, asking({{"image", 1}, {"box", 5}, {"strokes", 1}})), Ran{"in.fixed"});
  EXPECT_EQ(ran(kept, asking({{"image", 1}, {"box", 5}, {"strokes", 2}})), Ran{"in.fixed"});
  EXPECT_EQ(ran(kept, asking({{"image", 1}, {"box", 5}})), Ran{});
  EXPECT_EQ(ran(kept, asking({{"image", 1}, {"box", 6}})), (Ran{"in.fit[0].cut", "in.fit[1].cut"}));
}

TEST_F(Kept, OtherOutputsRunOnlyWhatIsMissing) {
  KeptRun kept(outer(), catalog.library(), {nullptr, {&visits}});
  ran(kept, asking({{"image", 1}}));
  EXPECT_EQ(ran(kept, asking({{"image", 1}}, {"alpha"})), Ran{"in.soft"});
  EXPECT_EQ(ran(kept, asking({{"image", 1}}, {"alpha", "large"})), Ran{"in.soft"});
  EXPECT_EQ(ran(kept, asking({{"image", 1}}, {"large"})), Ran{});
}

TEST_F(Kept, EachRepeatsOnlyTheItemsThatChanged) {
  KeptRun kept(load(R"(
inputs: {xs: {type: int, list: true}}
nodes: {all: {each: {x: $xs}, nodes: {next: {use: probe.sum, a: $x}}}}
outputs: {out: $all})"),
               catalog.library(), {nullptr, {&visits}});
  ran(kept, {{{"xs", to_value(std::vector{1, 2, 3})}}, {"out"}});
  EXPECT_EQ(ran(kept, {{{"xs", to_value(std::vector{1, 7, 3, 4})}}, {"out"}}),
            (Ran{"all[1].next", "all[3].next"}));
}

TEST_F(Kept, EachListsAnInnerValueThatIsAskedForLater) {
  KeptRun kept(load(R"(
inputs: {xs: {type: int, list: true}}
nodes: {all: {each: {x: $xs}, nodes: {a: {use: probe.sum, a: $x}, b: {use: probe.sum, a: $a}}}}
outputs: {out: $all})"),
               catalog.library());
  const Value xs = to_value(std::vector{1, 2, 3});
  kept.execute({{{"xs", xs}}, {"out"}});
  EXPECT_EQ(kept.execute({{{"xs", xs}}, {"out", "all.a"}})[1].size(), 3);
}

TEST_F(Kept, AnySequenceOfChangesAndFailuresGivesWhatAFreshRunGives) {
  const Pipeline& pipeline = outer();
  KeptRun kept(pipeline, catalog.library());
  const Words names{"box",        "strokes",        "in.rounds",
                    "in.color.b", "in.fit.edges.b", "in.fit.cut.more"};
  std::map<std::string, int> inputs{{"image", 1}};
  Random random(5);
  for (int change = 0; change < 300; ++change) {
    const std::string& name = names[random.below(std::ssize(names))];
    inputs[name] = static_cast<int>(random.below(4));
    if (random.below(3) == 0) inputs.erase(name);
    const PlanRequest request = asking(inputs, {random.below(2) == 0 ? "mask" : "alpha"});
    ASSERT_EQ(number<int>(kept.execute(request)[0]), once(pipeline, request)) << change;
    if (random.below(10) > 0) continue;
    EXPECT_THROW(kept.execute(asking({{"image", 1}, {"strokes", 5000}})), Error);
  }
}

TEST_F(Kept, AUseSetsInnerInputsUnlessTheCallerDoesOrTheirCaseIsNotChosen) {
  const Pipeline& pipeline = outer(", fit.edges.b: 100, fixed.b: $image");
  EXPECT_EQ(once(pipeline, asking({{"image", 1}})), 204);
  EXPECT_EQ(once(pipeline, asking({{"image", 1}, {"strokes", 50}})), 205);
  EXPECT_EQ(once(pipeline, asking({{"image", 1}, {"in.fit.edges.b", 10}})), 24);
  EXPECT_THROW(outer(", fit.edge.b: 100"), Mistake);
  EXPECT_THROW(outer(", fit.edges.b: 5000"), Mistake);
}

}  // namespace
}  // namespace kerf
