#include "runner/cluster/task_script.h"

#include <kerf/error.h>

#include <cstdlib>

namespace kerf {
namespace {

// sbatch reads the script too, knowing nothing of quotes: it obeys lines that begin with "#PBS" and
// the like, and refuses "\r\n". An empty pair of quotes after each line break prevents both.
std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) {
    word += c;
    if (c == '\'') word += "\\''";
    if (c == '\n' || c == '\r') word += "''";
  }
  return word + "'";
}

}  // namespace

std::string TaskScript::text() const {
  std::string script = "#!/bin/sh\ntrap : TERM  # So that the shell outlasts kerf.\n";
  script += "cd " + shell_word(std::filesystem::current_path()) + " || exit\n";
  for (const char* name :
       {"KERF_PLUGIN_PATH", "KERF_PYTHON", "KERF_SIMD", "KERF_CSV_ENCODING", "KERF_MAX_LABELS_GIB",
        "KERF_MAX_MEGAPIXELS", "KERF_MAX_ARRAY_GIB", "KERF_MAX_YAML_MIB", "KERF_MAX_YAML_VALUES",
        "KERF_MAX_YAML_ALIASED", "KERF_MAX_YAML_LEVELS"}) {
    if (const char* value = std::getenv(name))
      script += concat("export ", name, "=", shell_word(value), "\n");
  }
  script += shell_word(std::filesystem::read_symlink("/proc/self/exe"));
  script += concat(" batch --shard \"$SLURM_ARRAY_TASK_ID/", shards, "\"");
  if (sets_threads) script += " ${SLURM_CPUS_ON_NODE:+--threads \"$SLURM_CPUS_ON_NODE\"}";
  script += resume ? " --resume" : " ${SLURM_RESTART_COUNT:+--resume}";
  for (const std::string& argument : arguments) script += " \\\n  " + shell_word(argument);
  if (!input.empty()) script += " \\\n  <" + shell_word(input);
  return script + "\nstatus=$?\necho $status >" + shell_word(folder) +
         "/\"$SLURM_ARRAY_TASK_ID.status\"\nexit $status\n";
}

}  // namespace kerf
