// kerf edit. The server is a program of its own, so that no other command loads its libraries.
#include <unistd.h>

#include <cstring>

#include "runner/cli/commands.h"
#include "runner/files/disk.h"

namespace kerf::cli {

int edit(editor::EditCall call, const Installation& installation, const Workers& workers) {
  const Path program = installation.root / KERF_EDITOR_PROGRAM;
  if (!exists(program)) {
    throw Mistake("this build lacks the editor. Install cpp-httplib, and build kerf again.");
  }
  call.threads = workers.threads;
  call.folder = with_home(call.folder);
  Words words = call.words();
  words.insert(words.begin(), {program, installation.root});
  const std::vector<char*> arguments = argv_of(words);
  execv(program.c_str(), arguments.data());
  throw Error("cannot start ", program.string(), ": ", std::strerror(errno), ".");
}

}  // namespace kerf::cli
