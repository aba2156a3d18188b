#include "runner/cli/dry_run.h"

#include <algorithm>

#include "runner/pipeline/planner.h"
#include "runner/results/item_labels.h"
#include "runner/values/given.h"

namespace kerf::cli {
namespace {

// Its name and its other files, which shows how they were paired.
std::string item_with_files(const Item& item, const Signature& target) {
  const std::string name = item_name(item);
  Words files;
  for (const Setting& setting : item.settings) {
    if (setting.text != name &&
        names_file(setting.text, *input_port(target, setting.name).type.element))
      files.push_back(setting.folder / setting.text);
  }
  return files.empty() ? name : concat(name, " (", join(files, ", "), ")");
}

std::string arrow_to(Words files, std::size_t most) {
  if (files.empty()) return {};
  const std::size_t count = files.size();
  files.resize(std::min(most, count));
  return concat(" -> ", join(files, ", "), count > most ? ", ..." : "");
}

std::string keeping(const Words& files) {
  return files.empty() ? "" : concat(" (would keep ", join(files, ", "), ")");
}

}  // namespace

int dry_run(BatchCall& call, Batch& batch) {
  Index to_run = 0;
  Index failures = 0;
  Index done = 0;
  batch.foresee([&](const Outcome& outcome) {
    if (Workers::cancellation().requested()) throw Cancelled();
    if (outcome.status == Outcome::Status::failed) {
      ++failures;
      std::cerr << outcome.error + "\n";
      return;
    }
    ++(outcome.resumed ? done : to_run);
    Words files;
    for (const Outcome::Written& written : outcome.written) {
      if (!written.files.empty() && std::ranges::count(outcome.kept, written.files[0]) == 0)
        files.push_back(written.files[0] + (written.is_list ? " ..." : ""));
    }
    std::cout << item_with_files(call.items.item(outcome.item), call.target)
              << (outcome.resumed ? ": already done" : arrow_to(files, files.size()))
              << keeping(outcome.kept) << "\n";
  });
  for (std::size_t i = 0; call.collects && i < call.collectors.size(); ++i) {
    WrittenFiles& earlier = call.collected.earlier(call.collectors[i]->home());
    Words files;
    Words kept;
    for (const Path& file : call.collectors[i]->files())
      (call.batch.keeps_edits() && earlier.is_foreign(file) ? kept : files).push_back(file);
    std::cout << "all items" << arrow_to(files, 2) << keeping(kept) << "\n";
  }
  std::cerr << concat(to_run, " would run, ", failures, " would fail",
                      done > 0 ? concat(", ", done, " already done\n") : "\n");
  return failures > 0 ? failed : all_well;
}

}  // namespace kerf::cli
