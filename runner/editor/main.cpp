// The program behind kerf edit. Its arguments are the installation and an EditCall.
#include <csignal>
#include <iostream>

#include "runner/editor/server.h"
#include "runner/engine/threads.h"
#include "runner/plugins/simd.h"

namespace kerf::editor {
namespace {

volatile std::sig_atomic_t is_ending = 0;

// A second signal ends the process at once.
void wait_for_signal() {
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) { is_ending = 1; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
  while (is_ending == 0) std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

[[noreturn]] void edit(const EditCall& call, const Installation& installation) {
  std::signal(SIGXFSZ, SIG_IGN);  // So that a write past `ulimit -f` fails, and is cleaned up.
  Session session(call, installation);
  std::cout << serve(session, installation.root / KERF_PAGE_DIR, call.port) << "\n" << std::flush;
  std::cerr << "Open this address in a browser. Marks are kept in " << call.folder
            << " as they are made. Ctrl-C ends.\n";
  wait_for_signal();
  session.close();
  std::_Exit(130);  // Idle connections and a long node would hold up an orderly end.
}

}  // namespace
}  // namespace kerf::editor

int main(int argc, char** argv) try {
  using namespace kerf;
  if (argc < 8) throw Mistake("this program is started by `kerf edit`.");
  const auto call = editor::EditCall::from({argv + 2, argv + argc});
  pin_simd_target();
  with_threads(call.threads, [&] { editor::edit(call, {argv[1]}); });
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return dynamic_cast<const kerf::Mistake*>(&error) != nullptr ? 2 : 1;
}
