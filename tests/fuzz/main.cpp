// kerf_fuzz                                    prints the targets' names
// kerf_fuzz --target=NAME --prepare=FOLDER     writes FOLDER/seeds/ and FOLDER/dictionary
// kerf_fuzz --target=NAME ARGUMENTS...         is libFuzzer, which ignores options with two dashes
#include <sys/time.h>

#include <csignal>
#include <cstdio>
#include <set>

#include "runner/engine/threads.h"
#include "tests/fuzz/target.h"

namespace kerf::fuzz {
namespace {

std::vector<Target>& all_targets() {
  static std::vector<Target> targets;
  return targets;
}

const Target* chosen = nullptr;

// Returns why the input was refused, if it was.
std::optional<std::string> refusal_of(std::string_view input) {
  const itimerval most_cpu_time{{}, {10, 0}};
  setitimer(ITIMER_PROF, &most_cpu_time, nullptr);
  const WithoutThreads alone;
  HostCall call;
  Context context(call);
  try {
    chosen->run(input, context);
    return {};
  } catch (const Error& error) {
    return error.what();
  } catch (const std::bad_alloc&) {
    if (call.failure().empty()) throw;
    return call.failure();  // The host refused an array that is over its limit.
  }
}

void prepare(const std::filesystem::path& folder) {
  std::set<std::string> words{"\\xEF\\xBB\\xBF"};
  std::filesystem::remove_all(folder / "seeds");
  std::filesystem::create_directories(folder / "seeds");
  int count = 0;
  for (std::string seed : chosen->seeds()) {
    if (const auto refusal = refusal_of(seed))
      report_broken(concat("seed ", count, " is accepted, but: ", *refusal));
    std::ofstream(folder / "seeds" / concat(count++), std::ios::binary) << seed;
    std::ranges::replace_if(
        seed, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
    for (const std::string& word : split(seed, " ")) words.insert(word.substr(0, 60));
  }
  std::ofstream dictionary(folder / "dictionary");
  for (const std::string& word : words) dictionary << '"' << word << "\"\n";
}

std::string_view option(std::span<char*> arguments, std::string_view lead) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(lead)) return argument.substr(lead.size());
  }
  return {};
}

void start(std::span<char*> arguments) {
  // libFuzzer's own limits go by the clock, which says little on a busy machine. It saves the input
  // on SIGABRT, and ends in good order on SIGUSR1.
  std::signal(SIGPROF, [](int /*signal*/) { report_broken("an input takes under 10 seconds"); });
  std::signal(SIGXCPU, [](int /*signal*/) { std::raise(SIGUSR1); });
  setenv("KERF_MAX_ARRAY_GIB", "0.01", 1);
  const std::string_view name = option(arguments, "--target=");
  chosen = find_named(all_targets(), name);
  if (chosen == nullptr) {
    std::puts(join(names_of(all_targets()), "\n").c_str());
    std::exit(name.empty() ? 0 : 2);
  }
  if (const std::string_view folder = option(arguments, "--prepare="); !folder.empty()) {
    prepare(folder);
    std::exit(0);
  }
}

}  // namespace

Target::Target(const char* target_name, Run target_run, Words (*target_seeds)())
    : name(target_name), run(target_run), seeds(target_seeds) {
  all_targets().push_back(*this);
}

const Target& chosen_target() { return *chosen; }

void report_broken(std::string_view property) {
  std::fputs(concat("This does not hold: ", property, "\n").c_str(), stderr);
  std::abort();
}

std::string_view take_line(std::string_view& input) {
  const std::string_view line = input.substr(0, input.find('\n'));
  input.remove_prefix(std::min(line.size() + 1, input.size()));
  return line;
}

const ScratchFolder& scratch() {
  static const ScratchFolder folder;
  return folder;
}

}  // namespace kerf::fuzz

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  kerf::fuzz::start({*arguments, *arguments + *count});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  kerf::fuzz::refusal_of({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
