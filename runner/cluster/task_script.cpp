#include "runner/cluster/task_script.h"

#include <kerf/error.h>

#include <cstdlib>

#include "runner/markup.h"

namespace kerf {

std::string TaskScript::text() const {
  std::string script = "#!/bin/sh\ntrap : TERM  # So that the shell outlasts kerf.\n";
  script += "cd " + shell_word(std::filesystem::current_path().native()) + " || exit\n";
  for (const char* name :
       {"KERF_PLUGIN_PATH", "KERF_PYTHON", "KERF_SIMD", "KERF_CSV_ENCODING", "KERF_MAX_LABELS_GIB",
        "KERF_MAX_MEGAPIXELS", "KERF_MAX_ARRAY_GIB", "KERF_MAX_YAML_MIB", "KERF_MAX_YAML_VALUES",
        "KERF_MAX_YAML_ALIASED", "KERF_MAX_YAML_LEVELS"}) {
    if (const char* value = std::getenv(name))
      script += concat("export ", name, "=", shell_word(value), "\n");
  }
  script += shell_word(std::filesystem::read_symlink("/proc/self/exe").native());
  script += concat(" batch --shard \"$SLURM_ARRAY_TASK_ID/", shards, "\"");
  if (sets_threads) script += " ${SLURM_CPUS_ON_NODE:+--threads \"$SLURM_CPUS_ON_NODE\"}";
  script += resume ? " --resume" : " ${SLURM_RESTART_COUNT:+--resume}";
  for (const std::string& argument : arguments) script += " \\\n  " + shell_word(argument);
  if (!input.empty()) script += " \\\n  <" + shell_word(input.native());
  return script + "\nstatus=$?\necho $status >" + shell_word(folder.native()) +
         "/\"$SLURM_ARRAY_TASK_ID.status\"\nexit $status\n";
}

}  // namespace kerf
