#include "runner/editor/marks_folder.h"

#include <iostream>

#include "runner/files/disk.h"

namespace kerf::editor {
namespace {

constexpr std::string_view marks_suffix = ".marks.json";
constexpr std::size_t longest_marks = 64 << 20;

Words file_names_in(const Path& folder) {
  Words names;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent))
    names.push_back(entry.path().filename());
  return names;
}

Json read_marks_file(const Path& file) {
  Json json = Json::parse(read_file(file, longest_marks), nullptr, false);
  if (!json.is_object() || json["kerf"] != 1 || !json["for"].is_string() ||
      !json["given"].is_object()) {
    throw Error(file.string(), " is damaged, or from a newer kerf.");
  }
  return json;
}

}  // namespace

MarksFolder::MarksFolder(Path folder, Album& album) : folder_(std::move(folder)), album_(album) {
  const FileState::Kind kind = look_at(folder_.native()).kind;
  if (folder_.empty() || (kind != FileState::Kind::absent && kind != FileState::Kind::folder))
    throw Mistake("--folder '", folder_.string(), "' is not a folder.");
  for (const std::string& file : file_names_in(folder_)) {
    if (!file.ends_with(marks_suffix)) continue;
    try {
      names_[read_marks_file(folder_ / file)["for"]] =
          file.substr(0, file.size() - marks_suffix.size());
    } catch (const Error& error) {
      std::cerr << error.what() << " It is left as it is.\n";
    }
  }
}

std::string MarksFolder::name(Index item) {
  const std::scoped_lock lock(mutex_);
  const Album::Entry& entry = album_.entry(item);
  if (!names_.contains(entry.identity)) {
    std::set<std::string> reserved;
    for (const auto& [identity, name] : names_) reserved.insert(name);
    names_[entry.identity] = free_name(folder_, entry.stem, std::move(reserved));
  }
  return names_[entry.identity];
}

std::optional<std::string> MarksFolder::known_name(Index item) {
  const std::scoped_lock lock(mutex_);
  const auto found = names_.find(album_.entry(item).identity);
  return found != names_.end() ? std::optional(found->second) : std::nullopt;
}

Path MarksFolder::file(Index item, const std::string& suffix) {
  Path file = folder_ / concat(name(item), ".", suffix);
  album_.claim(file, "the editor's " + suffix, item);
  return file;
}

Json MarksFolder::given(Index item) const {
  Json texts = Json::object();
  for (const Setting& setting : album_.item(item).settings) texts[setting.name] = setting.text;
  return texts;
}

Marks MarksFolder::load(Index item) {
  if (progress(item) == "new") return {};
  const Path path = file(item, "marks.json");
  Json stored = read_marks_file(path);
  Marks marks;
  try {
    marks = Marks(stored["marks"]);
  } catch (const Error& error) {
    throw Error(path.string(), ": ", error.what());
  }
  const Json now = given(item);
  for (const auto& [input, text] : now.items()) {
    if (stored["given"][input] != text) marks.forget_value(input);
  }
  return marks;
}

void MarksFolder::store(Index item, const Marks& marks) {
  const Json json{{"kerf", 1},
                  {"for", album_.entry(item).identity},
                  {"given", given(item)},
                  {"marks", marks.json()}};
  write_file(file(item, "marks.json"), json_text(json) + "\n");
}

std::string MarksFolder::progress(Index item) {
  const std::optional<std::string> known = known_name(item);
  if (!known) return "new";
  const FileState marks = look_at(concat((folder_ / *known).native(), marks_suffix));
  const FileState command = look_at((folder_ / *known).native() + ".sh");
  if (!marks.regular()) return "new";
  return command.regular() && command.modified >= marks.modified ? "saved" : "marked";
}

void MarksFolder::outdate(Index item) {
  const std::string stem = folder_ / name(item);
  const auto marked = std::filesystem::last_write_time(concat(stem, marks_suffix));
  std::error_code harmless;  // The outputs are written all the same.
  // Some file systems keep times only to two seconds.
  std::filesystem::last_write_time(stem + ".sh", marked - std::chrono::seconds(2), harmless);
}

std::string free_name(const Path& folder, const std::string& stem, std::set<std::string> reserved) {
  for (const std::string& file : file_names_in(folder)) {
    // The photograph itself, STEM.jpg, is in nobody's way.
    const std::size_t last = file.ends_with(".sh") ? file.size() : file.rfind('.');
    for (std::size_t dot = file.find('.'); dot < last; dot = file.find('.', dot + 1))
      reserved.insert(file.substr(0, dot));
  }
  std::string name = stem;
  for (int number = 2; reserved.contains(name); ++number) name = concat(stem, "-", number);
  return name;
}

}  // namespace kerf::editor
