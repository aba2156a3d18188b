#include "runner/job/kept_run.h"

namespace kerf {
namespace {

// A plan takes the inputs of a pipeline on trust.
void check_given(const Signature& target, const PlanRequest& request) {
  for (const Value::Named& input : request.inputs)
    input_port(target, input.name).admit(input.value);
}

}  // namespace

KeptRun::KeptRun(const Signature& target, Library& library, Run::Options options)
    : target_(target), library_(library), options_(std::move(options)) {
  options_.keep = true;
}

Values KeptRun::execute(const PlanRequest& request) {
  check_given(target_, request);
  if (Words key = plan_key(target_, request); key != planned_for_) {
    auto run = std::make_unique<Run>(make_plan(target_, request, library_), options_);
    if (run_) run->take_over(*run_);
    run_ = std::move(run);
    planned_for_ = std::move(key);
  }
  return run_->execute(values_of(request.inputs));
}

Values run_once(const Signature& target, const PlanRequest& request, Library& library,
                Run::Options options) {
  check_given(target, request);
  return Run(make_plan(target, request, library), std::move(options))
      .execute(values_of(request.inputs));
}

}  // namespace kerf
