#include "runner/editor/session.h"

#include <algorithm>

#include "runner/editor/graph.h"

namespace kerf::editor {
namespace {

// Each tab has one open. There is a limit, for a large item holds hundreds of megabytes, and
// nothing tells when a tab is closed.
constexpr std::size_t most_benches = 3;

Index item_of(const std::shared_ptr<Workbench>& bench) { return bench->subject().number(); }

Window window_in(const Json& request, const Workbench& bench) {
  return Window::from(request.at("window"), Grid(bench.subject().photo()["grid"]));
}

}  // namespace

Session::Session(EditCall call, const Installation& installation)
    : call_(std::move(call)),
      pipeline_(installation, call_.target),
      album_(call_, *pipeline_.current()),
      folder_(call_.folder, album_) {
  if (album_.size() == 1) bench_for(0);
  ranking_.emplace(album_, pipeline_.current());
}

void Session::answer(const std::string& question, const Json& request, const Send& send) {
  try {
    if (question == "run") return run(request, send);
    if (question != "look") return send(frame(reply(question, request)));
    const std::shared_ptr bench = bench_for(item_in(request));
    bench->look(request.at("layers").get<Words>(), window_in(request, *bench), send);
  } catch (const Cancelled&) {
    send(frame({{"cancelled", true}}));
  } catch (const std::exception& error) {
    send(frame({{"error", error.what()}}));
  }
}

Json Session::reply(const std::string& question, const Json& request) {
  if (question == "start") return start();
  if (question == "status") {
    return {{"changes", pipeline_.refresh()},
            {"superseded", is_superseded(request)},
            {"confidences", ranking_->since(request.at("ranked").get<Index>())}};
  }
  if (question == "source") return pipeline_.sources();
  if (question == "open") return open(request);
  if (question == "save" || question == "test") return save(request, question == "test");
  if (question == "wire")
    return {{"path", bench_for(item_in(request))->tools().path(request.at("values"))}};
  if (question == "graph") {
    const Marks marks(request.at("marks"));
    return {{"nodes", graph_json(bench_for(item_in(request))->subject(), marks)}};
  }
  throw Mistake("there is no such question.");
}

Json Session::start() {
  Json items = Json::array();
  for (Index item = 0; item < album_.size(); ++item)
    items.push_back({{"title", album_.entry(item).title}, {"progress", folder_.progress(item)}});
  return {{"items", std::move(items)}, {"ranking", ranking_->is_on()}, {"folder", call_.folder}};
}

Json Session::open(const Json& request) {
  const Index item = item_in(request);
  const auto tab = request.at("tab").get<std::string>();
  std::unique_lock lock(marking_);
  for (const auto& [other, owner] : owners_) {
    if (owner.tab == tab && other != item) close_bench(other);
  }
  lock.unlock();
  const std::shared_ptr bench = bench_for(item);
  Json json = bench->subject().description();
  json["pipeline"] = bench->subject().edition().description();
  lock.lock();
  const Marks marks = folder_.load(item);
  owners_[item] = {tab, request.at("serial").get<Index>(), marks, marks};
  json["marks"] = marks.json();
  return json;
}

// The marks are stored first, so that nothing that the pipeline does can lose them.
void Session::run(const Json& request, const Send& send) {
  const Index item = item_in(request);
  const Marks marks(request.at("marks"));
  std::unique_lock lock(marking_);
  Owner& owner = owner_for(request);
  const auto serial = request.at("serial").get<Index>();
  if (serial < owner.serial) throw Cancelled();
  owner.serial = serial;
  owner.latest = marks;
  std::string unsaved;
  try {
    if (marks != owner.stored) store_marks(item, owner);
  } catch (const Error& error) {
    unsaved = error.what();
  }
  const std::shared_ptr bench = bench_for(item);
  const Index turn = bench->interrupt();
  lock.unlock();
  if (!unsaved.empty()) send(frame({{"unsaved", unsaved}}));
  bench->run(turn,
             {marks, request.at("paint").get<std::string>(), request.at("show").get<std::string>(),
              window_in(request, *bench)},
             send);
}

Json Session::save(const Json& request, bool as_test) {
  pipeline_.refresh();
  if (!pipeline_.sources()["mistakes"].empty())
    throw Mistake(
        "the pipeline's YAML has a mistake, so the saved command would fail. Mend it first.");
  const Index item = item_in(request);
  const Marks marks(request.at("marks"));
  std::unique_lock marking(marking_);
  Owner& owner = owner_for(request);
  // The file of marks is what ties the item to its name.
  if (owner.latest != owner.stored || folder_.progress(item) == "new") store_marks(item, owner);
  const Marks stored_before = owner.stored;
  marking.unlock();

  const std::shared_ptr bench = bench_for(item);
  const std::scoped_lock lock(saving_);
  Saving saving(call_.target, album_, folder_, *bench, marks);
  if (as_test) return saving.test_case();
  Json saved = saving.outputs();
  // A person may go on marking while the outputs are made.
  marking.lock();
  if (owner.stored != stored_before && owner.stored != marks) folder_.outdate(item);
  return saved;
}

void Session::store_marks(Index item, Owner& owner) {
  folder_.store(item, owner.latest);
  owner.stored = owner.latest;
}

void Session::close() {
  saving_.lock();
  marking_.lock();
}

Index Session::item_in(const Json& request) const {
  const auto item = request.at("item").get<Index>();
  if (item < 0 || item >= album_.size()) throw Mistake("there is no item ", item, ".");
  return item;
}

bool Session::is_superseded(const Json& request) {
  const std::scoped_lock lock(marking_);
  const auto owner = owners_.find(item_in(request));
  return owner != owners_.end() && owner->second.tab != request.at("tab").get<std::string>();
}

Session::Owner& Session::owner_for(const Json& request) {
  const auto owner = owners_.find(item_in(request));
  if (owner == owners_.end() || owner->second.tab != request.at("tab").get<std::string>())
    throw Mistake("this picture was opened in another tab. Reload the page to go on here.");
  return owner->second;
}

std::shared_ptr<Workbench> Session::bench_for(Index item) {
  const std::scoped_lock lock(opening_);
  std::shared_ptr edition = pipeline_.current();
  const auto open = std::ranges::find(benches_, item, item_of);
  if (open != benches_.end() && &(*open)->subject().edition() == edition.get()) {
    std::rotate(open, open + 1, benches_.end());
    return benches_.back();
  }
  close_bench(item);
  if (benches_.size() == most_benches) close_bench(item_of(benches_.front()));
  return benches_.emplace_back(std::make_shared<Workbench>(std::move(edition), album_, item));
}

void Session::close_bench(Index item) {
  const std::scoped_lock lock(opening_);
  const auto open = std::ranges::find(benches_, item, item_of);
  if (open == benches_.end()) return;
  (*open)->interrupt();
  benches_.erase(open);
}

}  // namespace kerf::editor
