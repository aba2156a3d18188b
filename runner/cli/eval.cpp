// kerf eval and kerf tune.
#include <iostream>

#include "runner/cli/commands.h"
#include "runner/cli/console.h"
#include "runner/eval/page.h"
#include "runner/eval/preset.h"
#include "runner/eval/tuning_report.h"
#include "runner/files/disk.h"
#include "runner/job/timeline.h"

namespace kerf::cli {
namespace {

constexpr std::size_t most_pictured_cases = 100;

Evaluation::Options evaluation_options(const ScoringArguments& arguments, const Signature& target,
                                       Timeline& timeline) {
  Evaluation::Options options{arguments.manifest,
                              parse_settings(arguments.settings, target),
                              {},
                              arguments.scoring,
                              {&Workers::cancellation()}};
  if (arguments.profile) options.run.observers.push_back(&timeline);
  return options;
}

void list_unused(const Evaluation& evaluation) {
  if (evaluation.unused_columns().empty()) return;
  std::cerr << concat(evaluation.manifest().string(),
                      ": unused columns: ", join(evaluation.unused_columns(), ", "), "\n");
}

Status report_failures(const Scorecard& card) {
  const Words failures = failures_in(card);
  if (failures.empty()) return all_well;
  std::cerr << concat(join(failures, "\n"), "\n", card.size() - failures.size(), " ok, ",
                      failures.size(), " failed\n");
  return failed;
}

std::string page_file(const EvalArguments& arguments) {
  const bool by_default = arguments.html.empty() && !arguments.json && !arguments.no_html;
  return by_default ? "kerf-eval.html" : arguments.html;
}

std::string pipeline_file(const TuneArguments& arguments, const Signature& target) {
  const std::string extension = lowercase(Path(arguments.file).extension().string());
  if (extension == ".yaml" || extension == ".yml") return arguments.file;
  if (!arguments.file.empty()) {
    throw Mistake("-o ", arguments.file, ": the result is a pipeline, so end its name in .yaml.");
  }
  const bool is_node = dynamic_cast<const Node*>(&target) != nullptr;
  return (is_node ? target.name : Path(target.name).stem().string()) + "-tuned.yaml";
}

std::string tuned_pipeline(const TuningReport& report, const Path& file) {
  const Evaluation& evaluation = report.evaluation;
  const std::string values = point_text(report.parameters, report.tuning.best);
  std::vector<Setting> settings = parse_settings(split(values, " "), evaluation.target());
  settings.insert(settings.end(), evaluation.shared().begin(), evaluation.shared().end());
  const std::string comment =
      concat("kerf tune found ", values, " on ", evaluation.manifest().filename().string(), ".\n",
             report.means());
  return preset_pipeline(evaluation.target(), settings, comment, file);
}

}  // namespace

int eval(const EvalArguments& arguments, Catalog& catalog, const Workers& workers) {
  const Signature& target = find_target(catalog, arguments.target);
  Timeline timeline;
  Console console(false);
  Evaluation::Options options = evaluation_options(arguments, target, timeline);
  options.run.observers.push_back(&console);
  const std::string page = page_file(arguments);
  Status status = all_well;
  workers.run([&] {
    FileClaims claims;
    const Evaluation evaluation(target, std::move(options), catalog, claims);
    std::optional<CasePictures> pictures;
    ScoreWatcher watcher;
    if (!page.empty()) {
      claims.claim(page, "--html");
      watcher = std::ref(pictures.emplace(evaluation, most_pictured_cases));
    }
    list_unused(evaluation);
    const Scorecard card = score_items(evaluation, watcher);
    std::cout << (arguments.json ? scorecard_json(evaluation, card) + "\n"
                                 : scorecard_table(evaluation, card))
              << std::flush;
    if (arguments.profile) std::cerr << timeline.profile();
    status = report_failures(card);
    if (!pictures) return;
    write_file(page, evaluation_page(evaluation, card, *pictures));
    std::cerr << concat("The worst cases are shown in ", page, ".\n");
  });
  return status;
}

int tune(const TuneArguments& arguments, Catalog& catalog, const Workers& workers) {
  const Signature& target = find_target(catalog, arguments.target);
  Timeline timeline;
  Evaluation::Options options = evaluation_options(arguments, target, timeline);
  const std::vector<Parameter> parameters = take_parameters(options.shared, target);
  for (const Parameter& parameter : parameters) {
    options.varied.push_back({parameter.name, parameter.value(parameter.low)});
  }
  const std::string file = pipeline_file(arguments, target);
  Status status = all_well;
  workers.run([&] {
    FileClaims claims;
    const Evaluation evaluation(target, std::move(options), catalog, claims);
    claims.claim(file, "the tuned pipeline");
    list_unused(evaluation);
    const Tuning tuning =
        tune_parameters(evaluation, parameters, arguments.tuning, [](Index points) {
          if (isatty(STDERR_FILENO) != 0) std::cerr << concat(points, " settings tried\r");
        });
    if (arguments.profile) std::cerr << timeline.profile();
    if (!tuning.other_failure.empty()) {
      std::cerr << concat("Some settings failed, such as ", tuning.other_failure, "\n");
    }
    status = report_failures(tuning.fitted);
    if (failures_in(tuning.fitted).size() == tuning.fitted.size()) return;
    const TuningReport report{evaluation, parameters, tuning};
    std::cout << (arguments.json ? report.json().text("file", file).json() + "\n" : report.text())
              << std::flush;
    write_file(file, tuned_pipeline(report, file));
    std::cerr << concat("Tried ", tuning.points, " settings, and wrote the best to ", file, ".\n");
  });
  return status;
}

}  // namespace kerf::cli
