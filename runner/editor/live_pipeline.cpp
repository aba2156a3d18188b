#include "runner/editor/live_pipeline.h"

#include <algorithm>

#include "runner/files/disk.h"

namespace kerf::editor {
namespace {

constexpr std::size_t longest_source = 1 << 20;

// From "file.yaml:12:38: what is wrong".
Json mistake_json(const std::string& line) {
  const std::string place = line.substr(0, line.find(": "));
  Words parts = split(place, ":");
  int row = 0;
  while (parts.size() > 1 && parts.back().size() < 9 &&
         parts.back().find_first_not_of("0123456789") == std::string::npos) {
    row = std::stoi(parts.back());
    parts.pop_back();
  }
  if (row == 0 || place == line) return {{"file", ""}, {"line", 0}, {"message", line}};
  return {{"file", join(parts, ":")}, {"line", row}, {"message", line.substr(place.size() + 2)}};
}

}  // namespace

LivePipeline::LivePipeline(Installation installation, std::string name)
    : installation_(std::move(installation)),
      name_(std::move(name)),
      edition_(std::make_shared<Edition>(installation_, name_)) {
  watch_all();
}

std::shared_ptr<Edition> LivePipeline::current() {
  const std::scoped_lock lock(mutex_);
  return edition_;
}

int LivePipeline::refresh() {
  const std::scoped_lock lock(mutex_);
  const auto has_changed = [](const Source& source) {
    const FileState now = look_at(source.file.native());
    return now.changed != source.state.changed || now.size != source.state.size;
  };
  if (std::ranges::none_of(sources_, has_changed)) return changes_;
  // The files are looked at before they are parsed, so that a save in between is not missed.
  for (const Source& source : std::exchange(sources_, {})) watch(source.file);
  mistakes_.clear();
  try {
    edition_ = std::make_shared<Edition>(installation_, name_);
    watch_all();
  } catch (const Error& error) {
    for (const std::string& line : split(error.what(), "\n")) {
      mistakes_.push_back(mistake_json(line));
      if (mistakes_.back()["line"] != 0) watch(mistakes_.back()["file"].get<std::string>());
    }
  }
  return ++changes_;
}

Json LivePipeline::sources() {
  const std::scoped_lock lock(mutex_);
  Json files = Json::array();
  for (const Source& source : sources_)
    files.push_back({{"name", source.file.string()}, {"text", source.text}});
  return {{"files", files}, {"mistakes", mistakes_}, {"changes", changes_}};
}

void LivePipeline::watch(const Path& file) {
  if (std::ranges::count(sources_, file, &Source::file) > 0) return;
  Source& source = sources_.emplace_back(Source{file, look_at(file.native())});
  try {
    source.text = read_text_file(file, longest_source);
  } catch (const Error& error) {
    source.text = concat("# ", error.what());
  }
}

void LivePipeline::watch_nested(const Bundle& bundle) {
  for (const Signature* callee : bundle.callees) {
    if (const auto* nested = dynamic_cast<const Pipeline*>(callee)) watch(nested->file);
  }
  for (const Bundle::Named& node : bundle.inner) watch_nested(node.bundle);
}

void LivePipeline::watch_all() {
  const auto* pipeline = dynamic_cast<const Pipeline*>(edition_->target);
  if (pipeline == nullptr) return;
  watch(pipeline->file);
  watch_nested(pipeline->types);
}

}  // namespace kerf::editor
