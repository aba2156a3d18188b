// Pipelines and their test files, from YAML through checking to a plan. Nothing runs.
#include "runner/pipeline/planner.h"
#include "runner/testing/test_file.h"
#include "tests/fuzz/target.h"

namespace kerf::fuzz {
namespace {

constexpr std::string_view nested_pipeline = R"(kerf: 1
inputs: {n: {type: int, default: 1}, how: {type: text, default: a, choices: [a, b]}}
nodes: {c: {choose: $how, cases: {a: {use: probe.sum, a: $n}, b: {use: probe.sum, a: 2}}}}
outputs: {sum: $c.sum})";

// With two plugins and one shipped pipeline, whatever else has been built.
const Installation& small_installation() {
  static const Installation installation = [] {
    Installation made{scratch().path / "kerf"};
    std::filesystem::create_directories(made.plugins());
    std::filesystem::create_directories(made.pipelines());
    for (const Path plugin : {KERF_BASIC_PLUGIN, KERF_PROBE_PLUGIN}) {
      std::filesystem::create_symlink(plugin, made.plugins() / plugin.filename());
    }
    std::ofstream(made.pipelines() / "nested.yaml") << nested_pipeline;
    scratch().save("a.yaml", nested_pipeline);
    scratch().save("a.npy", "not read");
    return made;
  }();
  return installation;
}

// Such a name would have kerf open or list files outside the scratch folder.
bool may_lead_outside(const Yaml& yaml) {
  return yaml.text.find_first_of("/~") != std::string::npos ||
         yaml.text.find("..") != std::string::npos ||
         std::ranges::any_of(yaml.items, may_lead_outside);
}

void plan_all_outputs(const Pipeline& pipeline, bool with_optional, Library& library) {
  PlanRequest request{{}, names_of(pipeline.outputs), with_optional, names_of(pipeline.outputs)};
  for (const Port& port : pipeline.inputs) {
    if (port.steers && !port.fallback && (with_optional || port.required())) return;
    if (with_optional || port.required()) request.inputs.push_back({port.name, port.fallback});
  }
  make_plan(pipeline, request, library);
}

void run_pipeline(std::string_view input, Context& /*context*/) {
  Mistakes mistakes;
  const Yaml document = parse_yaml(std::string(input), "b.yaml", mistakes);
  if (may_lead_outside(document)) return;
  const Installation& installation = small_installation();
  if (document.find("cases") != nullptr) {
    const TestFile checked(scratch().save("a.test.yaml", input), installation);
    return;
  }
  Catalog catalog(installation);
  const Pipeline& pipeline = catalog.add(document, scratch() / "b.yaml", mistakes);
  for (const bool with_optional : {false, true})
    plan_all_outputs(pipeline, with_optional, catalog.library());
}

Words pipeline_seeds() {
  return {R"(kerf: 1
about: "$$ text"
inputs:
  image: image
  box: {type: box, default: 1 2 3 4}
  level: &level {type: float, default: 10, min: 0, max: 20, about: How much.}
  other: {<<: *level, default: 5}
nodes:
  mean: {use: basic.reduce, values: $image, op: mean}
  mask: {use: basic.where, a: a.npy, op: gt, b: $level}
outputs: {mask: {from: $mask, about: It., on_request: true}, mean: $mean}
)",
          R"(kerf: 1
inputs: {n: int}
nodes:
  loop:
    repeat: $n
    carry: {x: {first: 0, next: $s}, y: {next: $s.sum}}
    until: $s.large
    nodes: {s: {use: probe.sum, a: $round, b: $y}}
outputs: {x: $loop.x, s: $loop.s.large}
)",
          R"(kerf: 1
inputs: {all: {type: int, list: true}}
nodes:
  e: {each: {i: $all, j: [1, 2]}, nodes: {s: {use: nested, n: $i, c.b: $j}}}
  t: {use: probe.total, numbers: $e.s}
outputs: {t: $t}
)",
          R"(kerf: 1
inputs: {m: {type: int, optional: true}, f: {type: bool, default: true}}
nodes:
  five: 5
  c:
    choose: $m
    cases:
      given: {nodes: {p: {use: probe.pass, value: $m}}, outputs: {sum: $p.same}}
      absent: {use: a.yaml, n: $five, how: b}
  d: {choose: $f, cases: {true: 1, otherwise: $five}}
outputs: {c: $c.sum, d: $d}
)",
          R"(kerf: 1
pipeline: nested
nodes: {two: {use: probe.sum, a: 1}}
cases:
  adds: {inputs: {n: $two}, expect: {sum: {equals: 3, tolerance: 0.1}, $two: [2]}}
  is near: {nodes: {two: 2}, expect: {sum: {min: 0, max: 5, equals: $two, min_iou: 0.9}}}
  refuses: {inputs: {how: c}, fails: one of}
)", "{kerf: 1, cases: {a: {expect: {sum: {equals: a.npy, up_to_renaming: yes}}}}}"};
}

const Target pipeline_target("pipeline", run_pipeline, pipeline_seeds);

}  // namespace
}  // namespace kerf::fuzz
