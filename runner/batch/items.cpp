#include "runner/batch/items.h"

#include <algorithm>
#include <unordered_set>

#include "runner/batch/manifest.h"
#include "runner/batch/pairing.h"
#include "runner/pipeline/planner.h"
#include "runner/values/given.h"

namespace kerf {
namespace {

// In the order in which their inputs are declared, and those of inner nodes last.
std::vector<FileSet> take_file_sets(std::vector<Setting>& shared, const Signature& target,
                                    const OwnOutputs& outputs, bool standard_input_is_taken) {
  std::vector<FileSet> sets;
  for (const Setting& setting : shared) {
    const Port& port = input_port(target, setting.name);
    if (!is_file_set(setting.text, port)) continue;
    if (std::ranges::count(shared, setting.name, &Setting::name) > 1)
      throw Mistake("input '", setting.name, "' is given twice.");
    if (setting.text == "-" && std::exchange(standard_input_is_taken, true))
      throw Mistake("input '", setting.name, "': the standard input can be read only once.");
    sets.push_back(find_files(setting.name, setting.text, port, outputs));
  }
  std::erase_if(shared, [&](const Setting& setting) {
    return std::ranges::count(sets, setting.name, &FileSet::input) > 0;
  });
  std::ranges::stable_sort(sets, {}, [&](const FileSet& set) {
    return std::ranges::find(target.inputs, set.input, &Port::name) - target.inputs.begin();
  });
  return sets;
}

// With in/*.png and in/*_trimap.png, the trimaps are no photographs.
void leave_to_narrower_sets(std::vector<FileSet>& sets) {
  for (FileSet& wide : sets) {
    for (const FileSet& narrow : sets) {
      if (narrow.files.size() >= wide.files.size()) continue;
      const std::unordered_set<std::string_view> theirs(narrow.files.begin(), narrow.files.end());
      const auto is_theirs = [&](const std::string& file) { return theirs.contains(file); };
      if (!std::ranges::all_of(wide.files, is_theirs)) std::erase_if(wide.files, is_theirs);
    }
  }
}

// For each row, its file of the first input that is a column of files.
FileSet files_of_rows(const ItemList& rows, const Signature& target, const FileSet& partners) {
  for (const Port& port : target.inputs) {
    FileSet set{port.name};
    bool any = false;
    for (const Item& row : rows) {
      const Setting* setting = find_named(row.settings, port.name);
      const bool is_file = setting != nullptr && names_file(setting->text, *port.type.element);
      set.files.push_back(is_file ? setting->text : "");
      any |= is_file;
    }
    if (any) return set;
  }
  throw Mistake("input '", partners.input, "': ", partners.name(),
                " stands for many files, but the manifest has no files to pair them with.");
}

void protect_manifest(const Path& manifest, const ItemList& rows, FileClaims& claims) {
  if (manifest != "-") claims.protect(manifest, "the manifest");
  if (std::ranges::count(rows.fields, "truth") == 0) return;
  // These are not inputs here, but they are the files that cost the most to make again.
  for (const Item& row : rows) {
    claims.protect(manifest.parent_path() / row.fields.at("truth"),
                   "in the manifest's column 'truth'");
  }
}

std::string files_text(Index count) { return concat(count, count == 1 ? " file" : " files"); }

// Adds to the list item_of(i) for each leader, with its partners.
void add_paired(const FileSet& leaders, std::span<const FileSet> others,
                const std::function<Item(Index)>& item_of, FoundItems& found, FileClaims& claims) {
  std::vector<Pairing> pairings;
  for (const FileSet& partners : others) pairings.emplace_back(leaders, partners);
  for (Index i = 0; i < std::ssize(leaders.files); ++i) {
    Item item = item_of(i);
    for (Pairing& pairing : pairings) item.settings.push_back(pairing.partner_of(i));
    found.list.add(item);
  }
  for (std::size_t i = 0; i < others.size(); ++i) {
    const Words unpaired = pairings[i].unpaired();
    for (const std::string& file : unpaired)
      claims.protect(file, "input '" + others[i].input + "'");
    if (unpaired.empty()) continue;
    found.notes.push_back(concat(
        others[i].name(), ": no item uses ", unpaired[0],
        unpaired.size() > 1 ? concat(" and ", files_text(std::ssize(unpaired) - 1), " more") : ""));
  }
}

}  // namespace

FoundItems find_items(const std::string& manifest, const Signature& target,
                      std::vector<Setting>& shared, const OwnOutputs& outputs, FileClaims& claims) {
  FoundItems found;
  if (!manifest.empty()) {
    found.list = read_manifest(manifest, target, shared);
    protect_manifest(manifest, found.list, claims);
  }
  std::vector<FileSet> sets = take_file_sets(shared, target, outputs, manifest == "-");
  leave_to_narrower_sets(sets);
  for (const FileSet& set : sets) {
    if (set.own_outputs == 0) continue;
    found.notes.push_back(
        concat(set.name(), ": left out ", files_text(set.own_outputs), " as output of this batch"));
  }
  if (sets.empty()) {
    if (manifest.empty()) found.list.add({});
  } else if (manifest.empty()) {
    const FileSet& leaders = sets[0];
    found.from_folder = leaders.is_folder;
    found.list.fields = {"folder"};
    const auto item_of = [&](Index i) -> Item {
      const std::string& file = leaders.files[i];
      return {
          i, {file}, {{leaders.input, file}}, {{"folder", std::string(leaders.folder_of(file))}}};
    };
    add_paired(leaders, std::span(sets).subspan(1), item_of, found, claims);
  } else {
    const ItemList rows = std::exchange(found.list, {});
    found.list.fields = rows.fields;
    found.list.unused = rows.unused;
    add_paired(
        files_of_rows(rows, target, sets[0]), sets, [&](Index i) { return rows[i]; }, found,
        claims);
  }
  return found;
}

std::string mirrored(std::string output) {
  const std::string lower = lowercase(output);
  const std::size_t stem = lower.find("{stem}");
  if (stem == std::string::npos || lower.find("{folder}") != std::string::npos) return output;
  return output.insert(output.rfind('/', stem) + 1, "{folder}/");
}

}  // namespace kerf
