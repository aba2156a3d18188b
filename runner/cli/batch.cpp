// kerf batch.
#include <algorithm>

#include "runner/cli/batch_call.h"
#include "runner/cli/batch_cluster.h"
#include "runner/cli/batch_inputs.h"
#include "runner/cli/batch_labels.h"
#include "runner/cli/batch_results.h"
#include "runner/cli/batch_running.h"
#include "runner/cli/batch_stack.h"
#include "runner/cli/dry_run.h"
#include "runner/cli/reporter.h"
#include "runner/engine/threads.h"
#include "runner/files/staged_file.h"
#include "runner/pipeline/planner.h"
#include "runner/values/formats.h"

namespace kerf::cli {
namespace {

struct BatchParts {
  Options options() {
    Options all;
    for (const Options& some : {
             inputs.options(),
             stack.options(),
             labels.options(),
             results.options(),
             running.options(),
             cluster.options(),
         }) {
      all.insert(all.end(), some.begin(), some.end());
    }
    return all;
  }

  BatchInputs inputs;
  BatchStack stack;
  BatchLabels labels;
  BatchResults results;
  BatchRunning running;
  BatchCluster cluster;
};

void tell_unused_columns(BatchCall& call) {
  std::erase_if(call.unused_columns,
                [&](const std::string& column) { return call.uses_field(lowercase(column)); });
  if (call.unused_columns.empty()) return;
  std::cerr << concat(call.items.item(0).origin.file,
                      ": unused columns: ", join(call.unused_columns, ", "), "\n");
}

// The writer of pictures takes any name, and would refuse this one only after each item's work.
void check_extensions(const BatchCall& call) {
  if (call.items.count == 0) return;
  const Item first = call.items.item(0);
  for (const Job::Output& output : call.options.outputs) {
    if (output.file.empty() || !output_type(call.target, output.name).item().is_a("field"))
      continue;
    const Path example = output.file.expand([&](const std::string& field) {
      const auto cell = first.fields.find(field);
      if (cell == first.fields.end() || field == "folder") return std::string("x");
      return "x" + (cell->second.empty() ? ".png" : extension_of(cell->second));
    });
    if (!extension_of(example).empty()) continue;
    throw Mistake("the name for output '", output.name, "' has no extension to tell its format. ",
                  "End it in one, such as .png.");
  }
}

int run_batch(BatchParts& parts, BatchCall& call) {
  parts.cluster.check_options(call);
  if (parts.stack.is_given()) {
    if (parts.inputs.has_manifest() || parts.labels.has_boxes())
      throw Mistake("--each takes its items from one stack, not from --manifest or --boxes.");
    parts.stack.find_items(call);
  } else if (!parts.labels.has_boxes()) {
    Words written = parts.labels.pictures();
    written.push_back(parts.results.csv());
    parts.inputs.find_items(call, {written, parts.running.resumes_or_forces()});
  } else if (parts.inputs.has_manifest()) {
    throw Mistake("--boxes and --manifest both give the items. Use one of them.");
  } else {
    parts.labels.find_items(call);
  }
  parts.labels.add_exports(call);
  parts.results.add_collectors(call);
  if (parts.stack.is_given()) parts.stack.add_collectors(call);
  parts.cluster.select_items(call);

  for (const auto& collector : call.collectors) call.options.collectors.push_back(collector.get());
  call.parse_outputs(call.items.fields, true);
  check_extensions(call);
  call.options.many_items = call.items.count > 1;
  Console console(false);
  call.options.observers.push_back(&console);
  parts.running.configure(call);

  Workers::catch_interruptions();
  Job job(call.target, call.options, call.catalog.library(), call.claims);
  Batch batch(job, call.items, call.batch);
  call.claim_own_files();
  for (const auto& collector : call.collectors) {
    for (const Path& file : collector->files()) call.claims.claim(file, "a collected file");
  }
  parts.cluster.claim_shard_files(call);
  for (const auto& collector : call.collectors) collector->begin(call.collected);
  tell_unused_columns(call);
  if (parts.results.is_dry_run()) return dry_run(call, batch);

  if (parts.cluster.merges()) return parts.cluster.merge(call, batch);
  return tell_outcomes(call, batch.selected_count(), [&](const Batch::Finished& finished) {
    batch.run(finished);
    call.tell_timeline();
  });
}

}  // namespace

bool BatchCall::uses_field(const std::string& name) const {
  return std::ranges::any_of(options.outputs,
                             [&](const Job::Output& output) { return output.file.uses(name); });
}

int tell_outcomes(BatchCall& call, Index count,
                  const std::function<void(const Batch::Finished&)>& produce) {
  Reporter reporter(call.arguments.report, call.items, count);
  const std::size_t collectors = call.collects ? call.collectors.size() : 0;
  for (std::size_t i = 0; i < collectors; ++i) remove_leftovers_of(call.collectors[i]->files());
  bool complete = true;
  // A file that cannot be gathered stops neither the items nor the other files.
  std::vector<bool> broken(collectors);
  const auto for_each_collector = [&](const auto& work) {
    for (std::size_t i = 0; complete && i < collectors; ++i) {
      try {
        if (!broken[i]) work(i);
      } catch (const Error& error) {
        broken[i] = true;
        reporter.add_trouble(error.what());
      }
    }
  };
  call.batch.on_progress = [&](Index done, Index resumed) { reporter.progressed(done, resumed); };
  call.collected.on_kept = [&](const std::string& file) { reporter.add_kept(file); };
  produce([&](const Outcome& outcome) {
    reporter.add(outcome);
    complete &= outcome.status != Outcome::Status::skipped;
    if (collectors == 0 || !complete) return;
    const Item item = call.items.item(outcome.item);
    for_each_collector([&](std::size_t i) {
      call.collectors[i]->add(item, outcome,
                              outcome.pieces.empty() ? std::string_view() : outcome.pieces[i]);
    });
  });
  call.batch.on_progress = [](Index /*done*/, Index /*resumed*/) {};
  for_each_collector([&](std::size_t i) { call.collectors[i]->finish(); });
  call.collected.close();
  call.collected.on_kept = nullptr;
  return reporter.finish();
}

Command batch_command(const RunArguments& arguments, Catalog& catalog, const Workers& workers) {
  const auto parts = std::make_shared<BatchParts>();
  return {parts->options(), [parts, &arguments, &catalog, &workers] {
            const WithoutThreads until_the_fork;
            BatchCall call(arguments, catalog, workers);
            return run_batch(*parts, call);
          }};
}

}  // namespace kerf::cli
