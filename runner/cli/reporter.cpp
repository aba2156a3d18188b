#include "runner/cli/reporter.h"

#include <sys/ioctl.h>

#include <algorithm>
#include <iostream>

#include "runner/cli/commands.h"
#include "runner/files/file_state.h"
#include "runner/job/report.h"

namespace kerf::cli {
namespace {

constexpr double seconds_between_bars = 0.2;
// Lines for a log come ever more rarely, so that a night's batch leaves hundreds of them.
constexpr double least_seconds_between_lines = 2;
constexpr double most_seconds_between_lines = 60;

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Reporter::Reporter(std::string report, const ItemSource& items, Index count)
    : name_(std::move(report)),
      items_(items),
      progress_(count),
      next_progress_(on_terminal_ ? seconds_between_bars : least_seconds_between_lines) {
  if (name_.empty()) return;
  std::error_code shows_on_opening;
  std::filesystem::create_directories(Path(name_).parent_path(), shows_on_opening);
  report_.open(name_, is_device(name_) ? std::ios::app : std::ios::out);
  check_report();
}

void Reporter::progressed(Index done, Index resumed) {
  const double now = watch_.elapsed();
  progress_.update(now, done, resumed, failures_.count());
  if (now < next_progress_) return;
  if (on_terminal_) {
    // A character in the last column would wrap the line on some terminals.
    std::cerr << concat("\r", progress_.bar(terminal_columns() - 1), "\33[K");
    bar_is_shown_ = true;
    next_progress_ = now + seconds_between_bars;
  } else {
    say(progress_.line());
    progress_was_logged_ = true;
    next_progress_ = now + std::min(now, most_seconds_between_lines);
  }
}

void Reporter::add(const Outcome& outcome) {
  if (outcome.status == Outcome::Status::failed) {
    failures_.add(items_.item(outcome.item), outcome.error);
    say(outcome.error);
  } else {
    ++(outcome.status == Outcome::Status::skipped ? interrupted_
       : outcome.resumed                          ? resumed_
                                                  : made_);
  }
  for (const std::string& file : outcome.kept) add_kept(file);
  for (const std::string& file : outcome.stale)
    say(file + ": stale, since it is from an earlier run and its item failed.");
  stale_ += std::ssize(outcome.stale);
  if (!outcome.printed.empty()) {
    if (prints_to_terminal_) erase_bar();
    std::cout << printed_json(outcome, true) << std::endl;
  }
  if (!report_.is_open()) return;
  report_ << report_json(outcome) << '\n';
  if (!outcome.resumed) report_.flush();  // Resumed ones come too fast for a write each.
}

void Reporter::add_kept(const std::string& file) {
  say(file + ": kept, since it was edited or kerf did not write it. --force replaces it.");
  ++kept_;
}

int Reporter::finish() {
  // One failure needs no summary if it is the line above.
  if (failures_.count() > (progress_was_logged_ ? 0 : 1)) sum_up_failures();
  const auto outputs = [](Index count) { return count == 1 ? " output is" : " outputs are"; };
  if (kept_ > 0) say(concat(kept_, outputs(kept_), " kept."));
  if (stale_ > 0) say(concat(stale_, outputs(stale_), " stale."));
  const char* unfinished =  // A merge may find items that no shard has run.
      Workers::cancellation().requested() ? " skipped by the interruption" : " not run";
  say(concat(made_, " ok, ", failures_.count(), " failed",
             resumed_ > 0 ? concat(", ", resumed_, " skipped as already done") : "",
             interrupted_ > 0 ? concat(", ", interrupted_, unfinished) : ""));
  for (const std::string& error : troubles_) say(error);
  if (report_.is_open()) report_.flush();
  check_report();
  if (interrupted_ > 0) return interrupted;
  return failures_.count() > 0 || !troubles_.empty() ? failed : all_well;
}

void Reporter::sum_up_failures() {
  constexpr std::size_t most_causes = 10;
  const std::size_t width = concat(failures_.count()).size() + 2;
  const auto row = [&](const std::string& count, const std::string& text) {
    say(concat(std::string(width - count.size(), ' '), count, "  ", text));
  };
  say("Failures by cause:");
  Index untold = failures_.count();
  for (const FailureGroups::Group& group : failures_.largest(most_causes)) {
    row(concat(group.count), group.example);
    if (group.count > 1) row("", group.others_text());
    untold -= group.count;
  }
  if (untold > 0) row(concat(untold), "of other causes");
}

void Reporter::erase_bar() {
  if (std::exchange(bar_is_shown_, false)) std::cerr << "\r\33[K";
}

void Reporter::say(const std::string& line) {
  erase_bar();
  std::cerr << line + "\n";
}

void Reporter::check_report() const {
  if (report_.fail()) fail_to_write(name_);
}

}  // namespace kerf::cli
