#include "runner/values/given.h"

#include <algorithm>

#include "runner/files/disk.h"
#include "runner/plugins/literal.h"
#include "runner/values/slices.h"

namespace kerf {

void Given::add(const std::string& text, const Path& folder, Library& library) {
  const TypeInfo& type = *port_->type.element;
  const bool is_list = port_->type.lists > 0;
  if (!names_file(text, type)) {
    Port item = *port_;
    item.type = {&type};
    for (const std::string& part : is_list&& type.is_a("float") ? split(text, ", ") : Words{text}) {
      item.check(parts_.emplace_back(parse_literal(part, type)));
    }
    spelling_.add(text);
    return;
  }
  if (text.empty()) throw Error("the name of a file is missing.");
  // A shell leaves the tilde in image=~/a.png alone.
  const bool is_pattern = (is_list && has_wildcards(text)) || text.starts_with("~/");
  const std::size_t before = files_.size();
  if (is_pattern) {
    std::ranges::move(match_files(folder, text), std::back_inserter(files_));
  } else {
    files_.push_back(folder.empty() ? Path(text) : folder / text);
  }
  if (files_.size() == before) throw Error("no file matches ", (folder / text).string(), ".");
  if (!is_list) files_.resize(1);
  std::error_code unreadable;
  if (!is_list && (type.is_a("image") || type.is_a("labels")) &&
      is_directory(files_[0], unreadable)) {
    slices_ = files_[0] / "";
    files_ = slices_in(slices_, type);
  }
  for (const Path& file : std::span(files_).subspan(before)) {
    reader_for(type, file, library);
    parts_.emplace_back();
    spelling_.add(std::string_view(file.native()).substr(file.native().rfind('/') + 1));
  }
}

void Given::pick(const Value::Named& option) {
  picks_.push_back(option);
  spelling_.add(option.name).add(literal_text(option.value));
}

std::string Given::stem() const {
  if (slices_.empty()) return std::string(stem_of(files_.at(0).native()));
  return absolute(slices_).lexically_normal().parent_path().filename();
}

Value Given::literal() const { return files_.empty() ? assemble(parts_) : Value(); }

Value Given::load(Library& library, const Cancellation* cancellation, const ReadOptions& options,
                  std::string_view output) const {
  ReadOptions all = options;
  all.insert(all.end(), picks_.begin(), picks_.end());
  Values values = parts_;
  const Path* file = files_.data();
  if (!slices_.empty()) {
    if (find_named(all, "axes") == nullptr) require_one_order(files_);
    Values names;
    for (const Path& slice : files_) names.push_back(Value::of_text(slice));
    all.push_back({"slices", Value::list(std::move(names))});
    values.resize(1);
    file = &slices_;
  }
  for (Value& part : values) {
    if (!part) part = read_value(*file++, *port_->type.element, library, cancellation, all, output);
  }
  if (!output.empty()) return values.at(0);
  Value value = assemble(values);
  try {
    port_->check(value);
  } catch (const Error& error) {
    throw Error("input '", port_->name, "' (", files().at(0).string(), "): ", error.what());
  }
  return value;
}

// A file that holds a whole list adds all its items.
Value Given::assemble(const Values& parts) const {
  if (port_->type.lists == 0) return parts.at(0);
  Values items;
  for (const Value& part : parts) {
    if (!part.is(KERF_LIST)) items.push_back(part);
    for (std::size_t i = 0; part.is(KERF_LIST) && i < part.size(); ++i) items.push_back(part.at(i));
  }
  return Value::list(std::move(items));
}

}  // namespace kerf
