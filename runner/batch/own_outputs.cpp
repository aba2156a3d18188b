#include "runner/batch/own_outputs.h"

#include <fnmatch.h>

#include <algorithm>

#include "runner/batch/collected_files.h"
#include "runner/batch/ledger.h"
#include "runner/files/disk.h"

namespace kerf {
namespace {

// With a star for each field. Here a star matches slashes too.
std::string starred(std::string_view name) {
  std::string pattern;
  while (true) {
    const std::size_t open = name.find('{');
    const std::size_t close = name.find('}', open);
    if (close == std::string_view::npos) return pattern + without_wildcards(name);
    pattern += without_wildcards(name.substr(0, open)) + '*';
    name.remove_prefix(close + (lowercase(name.substr(open)).starts_with("{folder}/") ? 2 : 1));
  }
}

}  // namespace

Index leave_out_outputs(Words& files, const std::string& root, const OwnOutputs& outputs) {
  const std::string real_root = real_folder(root);
  Words homes;
  Words patterns;
  for (const std::string& output : outputs.names) {
    if (output.empty()) continue;
    const std::size_t fixed = output.rfind('/', output.find('{')) + 1;
    const std::string& folder = homes.emplace_back(real_folder(output.substr(0, fixed)));
    if (!folder.starts_with(real_root)) continue;
    patterns.push_back(without_wildcards(folder.substr(real_root.size())) +
                       starred(output.substr(fixed)));
  }
  // A file is on record before it has its name, so this also knows what other shards have written
  // by the time that the files were listed.
  const std::vector records{&Ledger::for_each_written, &CollectedFiles::for_each_written};
  WrittenFiles written(homes, records);
  std::optional<WrittenFiles> newer;
  const auto has_changed = [&](const std::string& file) {
    if (!(newer ? *newer : written).is_foreign(file)) return false;
    return newer.emplace(homes, records).is_foreign(file);  // A shard may just have replaced it.
  };
  return static_cast<Index>(std::erase_if(files, [&](const std::string& file) {
    const auto matches = [&](const std::string& pattern) {
      return fnmatch(pattern.c_str(), file.c_str() + root.size(), 0) == 0;
    };
    if (!file.starts_with(root) || std::ranges::none_of(patterns, matches) || !written.has(file))
      return false;
    if (outputs.may_have_changed || !has_changed(file)) return true;
    throw Error(file, " lies among the inputs, and has changed since kerf wrote it as an output. ",
                "--resume keeps it and --force replaces it. If it is an input, write elsewhere.");
  }));
}

}  // namespace kerf
