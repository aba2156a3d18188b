#include "runner/editor/album.h"

#include <algorithm>

#include "runner/batch/items.h"
#include "runner/pipeline/planner.h"

namespace kerf::editor {
namespace {

constexpr char index_stand_in = '\1';

std::string seen_from(const Path& folder, const Path& file) {
  return absolute(file).lexically_normal().lexically_proximate(absolute(folder).lexically_normal());
}

// What an earlier session saved may lie among the photographs. It begins with its item's name.
bool was_saved_in(const Path& folder, const std::string& file) {
  if (file.empty()) return false;
  const Path inside = seen_from(folder, file);
  const Path name = inside.filename().stem();
  return !inside.native().starts_with("..") && name.has_extension() &&
         look_at((folder / name.stem()).native() + ".marks.json").regular();
}

}  // namespace

Album::Album(const EditCall& call, Edition& edition)
    : shared_(parse_settings(call.settings, *edition.target)) {
  const Signature& target = *edition.target;
  reading_ = take_read_options(shared_, target);
  for (const std::string& word : call.settings) {
    if (find_named(reading_, word.substr(0, word.find('='))) != nullptr)
      reading_words_.push_back(word);
  }
  OwnOutputs own{{}, true};
  for (const std::string& word : call.outputs) own.names.push_back(word.substr(word.find('=') + 1));
  const FoundItems found = find_items(call.manifest, target, shared_, own, claims_);
  read_settings(shared_, target, edition.library());
  items_.fields = found.list.fields;
  parse_outputs(call.outputs, found.from_folder, target);

  std::map<std::string, int> twins;
  for (Item listed : found.list) {
    if (call.manifest.empty() && was_saved_in(call.folder, listed.origin.file)) continue;
    listed.fields.try_emplace("item", concat(listed.number));
    items_.add(listed);
    Entry& entry = entries_.emplace_back(inspect(item(size()), edition, call.folder));
    if (const int earlier = twins[entry.identity]++) entry.identity += concat(" #", earlier + 1);
  }
  if (entries_.empty()) throw Mistake("there is no item to edit.");
  claims_.name_items([this](Index number) { return item(number).origin.text(); });
  for (Index number = 0; number < size(); ++number) claim_outputs(number, edition);
}

void Album::claim_outputs(Index number, Edition& edition) {
  std::vector<std::pair<std::string, std::string>> named;
  try {
    named = outputs(number);
  } catch (const Escape&) {
    throw;
  } catch (const Error&) {
    return;  // An empty cell fails only its own item, when that is saved.
  }
  for (const auto& [name, file] : named) {
    const Pattern pattern(file, {"index"}, false);
    const Path first = pattern.expand([](const std::string& /*field*/) { return "0"; });
    const ValueType type = output_type(*edition.target, name);
    Mistakes mistakes;
    mistakes.attempt({}, "", [&] {
      writer_for(pattern.uses("index") ? type.item() : type, first, edition.library());
    });
    mistakes.throw_if_any();
    claim(first, concat("output '", name, "'"), number);
  }
}

void Album::parse_outputs(const Words& words, bool from_folder, const Signature& target) {
  Words fields = items_.fields;
  fields.insert(fields.end(), standard_fields.begin(), standard_fields.end());
  for (const std::string& word : words) {
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos || word.ends_with('=')) {
      throw Mistake("-o ", word, ": write OUTPUT=FILE, such as -o ", target.outputs[0].name,
                    "=out.png.");
    }
    const std::string file = word.substr(equals + 1);
    outputs_.push_back(
        {word.substr(0, equals), Pattern(from_folder ? mirrored(file) : file, fields, true)});
  }
}

// An item that is wrong stays in the list, and tells why when it is opened.
Album::Entry Album::inspect(const Item& item, Edition& edition, const Path& folder) {
  const Signature& target = *edition.target;
  std::vector<Setting> settings = item.settings;
  std::ranges::stable_sort(settings, {}, [&](const Setting& setting) {
    return std::ranges::find(target.inputs, setting.name, &Port::name) - target.inputs.begin();
  });
  Entry entry;
  Words identity{Path(target.name).filename()};
  for (const Setting& setting : settings) {
    GivenInputs given;
    try {
      given = read_settings({setting}, target, edition.library());
    } catch (const Error&) {
      continue;
    }
    for (const Path& file : given[0].second.files()) {
      claims_.protect(file, concat("input '", setting.name, "'"));
      identity.push_back(concat(setting.name, "=", seen_from(folder, file)));
      if (entry.title.empty()) entry = {setting.text, given[0].second.stem()};
    }
  }
  if (entry.title.empty()) entry = {item.origin.text(), concat("item-", item.number)};
  identity.insert(identity.end(), reading_words_.begin(), reading_words_.end());
  // As it will be after a round through JSON, which holds only UTF-8.
  entry.identity = Json::parse(json_text(join(identity, " ")));
  return entry;
}

Item Album::item(Index number) const {
  Item item = items_[number];
  item.settings.insert(item.settings.begin(), shared_.begin(), shared_.end());
  return item;
}

std::vector<std::pair<std::string, std::string>> Album::outputs(Index number) const {
  std::map<std::string, std::string> fields = items_[number].fields;
  fields.try_emplace("stem", entry(number).stem);
  fields.try_emplace("index", 1, index_stand_in);
  std::vector<std::pair<std::string, std::string>> files;
  for (const Job::Output& output : outputs_) {
    std::string file = without_fields(
        output.file.expand([&](const std::string& field) { return fields[field]; }).native());
    for (std::size_t at = 0; (at = file.find(index_stand_in)) != std::string::npos;)
      file.replace(at, 1, "{index}");
    files.emplace_back(output.name, file);
  }
  return files;
}

void Album::claim(const Path& file, const std::string& writer, Index number) {
  const std::scoped_lock lock(mutex_);
  if (claimed_.contains({number, writer, file})) return;
  claims_.claim(file, writer, number);
  claimed_.emplace(number, writer, file);
}

std::string setting_text(const Setting& setting, const Signature& target) {
  const bool is_file = names_file(setting.text, *input_port(target, setting.name).type.element);
  return is_file && !setting.text.starts_with("~/") ? (setting.folder / setting.text).string()
                                                    : setting.text;
}

std::string without_fields(std::string_view file) {
  std::string text = file.starts_with("~/") ? "./" : "";
  for (const char c : file) text.append(c == '{' || c == '}' ? 2 : 1, c);
  return text;
}

}  // namespace kerf::editor
