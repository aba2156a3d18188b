#include "runner/cluster/program.h"

#include <fcntl.h>
#include <kerf/error.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

namespace kerf {

ChildProgram::ChildProgram(Words words) {
  const std::vector<char*> arguments = argv_of(words);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw Error("cannot start ", words[0], ": ", std::strerror(errno), ".");

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int code =
      posix_spawnp(&process_, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  output_ = ends[0];
  if (code == 0) return;
  close(output_);
  throw Error("cannot start ", words[0], ": ",
              code == ENOENT ? "it is not on PATH" : std::strerror(code), ".");
}

ChildProgram::~ChildProgram() {
  if (!status_) {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  close(output_);
}

bool ChildProgram::read_within(int milliseconds) {
  pollfd waiting{output_, POLLIN, 0};
  if (poll(&waiting, 1, milliseconds) <= 0) return false;
  std::array<char, 4096> chunk;
  const ssize_t count = read(output_, chunk.data(), chunk.size());
  if (count <= 0) {
    poll(nullptr, 0, 10);  // A closed pipe is always ready, and its writer may live on.
    return false;
  }
  printed_.append(chunk.data(), count);
  return true;
}

std::optional<int> ChildProgram::attend() {
  if (status_) return status_;
  read_within(100);
  int fate = 0;
  if (waitpid(process_, &fate, WNOHANG) == 0) return {};
  status_ = WIFSIGNALED(fate) ? 128 + WTERMSIG(fate) : WEXITSTATUS(fate);
  while (read_within(0)) {
  }
  return status_;
}

}  // namespace kerf
