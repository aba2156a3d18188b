#include "runner/foreign/python_process.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/socket.h>

#include <cstdlib>

#include "runner/engine/host.h"
#include "runner/foreign/channel.h"

namespace kerf {
namespace {

class PythonProcess {
 public:
  static PythonProcess& shared() {
    // A worker takes over the Python in which its supervisor has checked the pipeline, and so a
    // model is loaded once.
    static PythonProcess& process = []() -> PythonProcess& {
      pthread_atfork(
          nullptr, [] { shared().let_go(); }, nullptr);
      return *new PythonProcess;
    }();
    return process;
  }

  Value ask(const Path& package, const Value& request, const std::function<bool()>& cancelled) {
    HostCall call;
    Context context(call);
    const std::string bytes = channel_bytes(request, context);
    const std::scoped_lock lock(mutex_);
    if (!socket_) start(package);
    try {
      if (owes_answer_) await_answer(context, cancelled);
      send_bytes(socket_, bytes);
      owes_answer_ = true;
      return await_answer(context, cancelled);
    } catch (const Cancelled&) {
      throw;
    } catch (const ChannelClosed&) {
      let_go();
      throw Error(program(), " crashed or ended. See what it printed.");
    } catch (...) {
      let_go();  // The rest of its answer is unread.
      throw;
    }
  }

 private:
  static constexpr int lifeline_number = 3;  // As in kerf/_server.py.

  static std::string program() {
    const char* chosen = std::getenv("KERF_PYTHON");
    return chosen != nullptr && *chosen != '\0' ? chosen : "python3";
  }

  void start(const Path& package) {
    std::array<int, 2> sockets{-1, -1};
    std::array<int, 2> line{-1, -1};
    const bool connected =
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) == 0 &&
        pipe2(line.data(), O_CLOEXEC) == 0;
    int failure = connected ? 0 : errno;
    socket_ = Descriptor(sockets[0]);
    lifeline_ = Descriptor(line[1]);
    const std::array their_ends{Descriptor(sockets[1]), Descriptor(line[0])};

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, sockets[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, line[0], lifeline_number);
    // What a node prints must not get into the JSON that kerf prints.
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    Words words{program(), "-u", "-Xfaulthandler", package / "_server.py"};
    const std::vector<char*> arguments = argv_of(words);
    if (connected)
      failure = posix_spawnp(nullptr, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure == 0) return;
    let_go();
    throw Error("cannot start ", program(), ": ", std::strerror(failure),
                ". Set KERF_PYTHON to the Python that has the node's packages.");
  }

  // After a cancellation Python works on, for stopping it would lose the model that it has loaded.
  Value await_answer(Context& context, const std::function<bool()>& cancelled) {
    constexpr int milliseconds = 20;
    for (pollfd answer{socket_.number(), POLLIN, 0}; poll(&answer, 1, milliseconds) <= 0;) {
      if (cancelled()) throw Cancelled();
    }
    owes_answer_ = false;
    return receive_value(socket_, context);
  }

  void let_go() {
    socket_.close();
    lifeline_.close();
    owes_answer_ = false;
  }

  std::mutex mutex_;
  Descriptor socket_;
  Descriptor lifeline_;  // Python is killed when no process has this open.
  bool owes_answer_ = false;
};

}  // namespace

Python python_process(const Path& package) {
  return [package](const Value& request, const std::function<bool()>& cancelled) {
    Value answer = PythonProcess::shared().ask(package, request, cancelled);
    if (answer.is(KERF_TEXT)) throw Error(answer.text());
    return answer;
  };
}

}  // namespace kerf
