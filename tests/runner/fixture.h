// Pipelines of the probe plugin, from YAML in a string.
#pragma once

#include <gtest/gtest.h>

#include "runner/engine/run.h"
#include "runner/engine/threads.h"
#include "runner/pipeline/catalog.h"
#include "runner/pipeline/planner.h"

namespace kerf {

// The nodes that ran.
class Visits final : public Observer {
 public:
  void node_began(const Visit& visit) override {
    const std::scoped_lock lock(mutex_);
    names.insert(visit.name());
  }

  std::multiset<std::string> names;

 private:
  std::mutex mutex_;
};

class PipelineTest : public testing::Test {
 protected:
  using Named = std::vector<Value::Named>;

  PipelineTest() { catalog.library().add(Path(KERF_TEST_PLUGINS) / "probe.so"); }

  const Pipeline& load(const std::string& yaml) {
    Mistakes mistakes;
    const Yaml document = parse_yaml("kerf: 1\n" + yaml, "test.yaml", mistakes);
    return catalog.add(document, "test.yaml", mistakes);
  }

  std::shared_ptr<const Plan> plan(const std::string& yaml, const Named& inputs,
                                   const Words& outputs) {
    return make_plan(load(yaml), {inputs, outputs}, catalog.library());
  }

  Value run(const std::string& yaml, const Named& inputs = {}, const std::string& output = "out",
            int threads = 3) {
    Values values = values_of(inputs);
    visits.names.clear();
    kerf::Run execution(plan(yaml, inputs, {output}), {nullptr, {&visits}});
    with_threads(threads, [&] { values = execution.execute(values); });
    return values.at(0);
  }

  int run_to_int(const std::string& yaml, const Named& inputs = {},
                 const std::string& output = "out") {
    return number<int>(run(yaml, inputs, output));
  }

  std::string failure_of(const std::string& yaml, const Named& inputs = {}) {
    try {
      run(yaml, inputs);
    } catch (const Error& error) {
      return error.what();
    }
    return "it did not fail";
  }

  Catalog catalog{Installation{KERF_BUILD_DIR}};
  Visits visits;
};

}  // namespace kerf
