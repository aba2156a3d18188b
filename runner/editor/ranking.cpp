#include "runner/editor/ranking.h"

#include <sys/resource.h>
#include <unistd.h>

#include <cmath>

#include "runner/engine/threads.h"
#include "runner/job/kept_run.h"
#include "runner/plugins/literal.h"

namespace kerf::editor {

Ranking::Ranking(const Album& album, std::shared_ptr<Edition> edition)
    : album_(album), edition_(std::move(edition)) {
  const Port* output = find_named(edition_->target->outputs, "confidence");
  const bool has_output = output != nullptr && output->type.is_a("float");
  if (album_.size() == 1 || !(has_output || album_.item(0).fields.contains("confidence"))) return;
  thread_ = std::thread([this] {
    setpriority(PRIO_PROCESS, gettid(), 10);
    const WithoutThreads alone;
    for (Index number = 0; number < album_.size() && !cancellation_.requested(); ++number) {
      const double confidence = confidence_of(album_.item(number));
      const std::scoped_lock lock(mutex_);
      known_.push_back(std::isfinite(confidence) ? confidence : failed);
    }
  });
}

Ranking::~Ranking() {
  cancellation_.request();
  if (thread_.joinable()) thread_.join();
}

std::vector<double> Ranking::since(Index first) {
  const std::scoped_lock lock(mutex_);
  return {known_.begin() + std::clamp<Index>(first, 0, std::ssize(known_)), known_.end()};
}

double Ranking::confidence_of(const Item& item) try {
  const auto cell = item.fields.find("confidence");
  if (cell != item.fields.end() && !cell->second.empty())
    return number(parse_literal(cell->second, builtin_type("float")));
  Library& library = edition_->library();
  PlanRequest request{{}, {"confidence"}};
  for (const auto& [name, given] : read_settings(item.settings, *edition_->target, library))
    request.inputs.push_back({name, given.load(library, &cancellation_, album_.reading())});
  return number(run_once(*edition_->target, request, library, {&cancellation_})[0]);
} catch (const std::exception&) {
  return failed;  // It will tell why when it is opened.
}

}  // namespace kerf::editor
