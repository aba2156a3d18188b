#include "runner/pipeline/yaml.h"

#include <kerf/limit.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <utility>

#include "runner/files/disk.h"

namespace kerf {
namespace {

// yaml-cpp's own tree accepts duplicate keys and cyclic aliases, and has no merge keys.
class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(std::string file, Mistakes& mistakes) : file_(std::move(file)), mistakes_(mistakes) {}

  Place place(const YAML::Mark& mark) const { return {file_, mark.line + 1, mark.column + 1}; }

  // At a comma outside brackets, yaml-cpp begins one empty document after another, for ever.
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(document_start_, mark.pos) == mark.pos)
      throw YAML::ParserException(mark, YAML::ErrorMsg::UNKNOWN_TOKEN);
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    finish({Yaml::Kind::nothing, place(mark)}, anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    last_scalar = mark;
    finish({Yaml::Kind::scalar, place(mark), value, tag == "!"}, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto anchored = anchors_.find(anchor);
    if (anchored == anchors_.end())
      throw Mistake(place(mark).prefix(), "this alias refers to itself.");
    finish(copy(anchored->second, place(mark), open_.size()), 0);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open({Yaml::Kind::sequence, place(mark)}, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open({Yaml::Kind::map, place(mark)}, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  // The innermost { or [ or indented block that has not ended.
  std::optional<Place> unfinished() const {
    return open_.empty() ? std::nullopt : std::optional(open_.back().yaml.place);
  }

  std::vector<Yaml> documents;
  YAML::Mark last_scalar;

 private:
  struct Open {
    Yaml yaml;
    YAML::anchor_t anchor;
    std::optional<Yaml> key;
    std::map<std::string, int> key_lines;
    std::vector<Yaml> merged;
  };

  void check_depth(const Place& at, std::size_t depth) const {
    if (static_cast<double>(depth) >= most_levels_.value()) {
      throw Mistake(at.prefix(), "this is nested deeper than ", most_levels_.text());
    }
  }

  // Charges for the copy before it is made, so that aliases of aliases cannot explode.
  Yaml copy(const Yaml& yaml, const Place& at, std::size_t depth) {
    charge(yaml, at, depth);
    return yaml;
  }
  void charge(const Yaml& yaml, const Place& at, std::size_t depth) {
    check_depth(at, depth);
    aliased_ += 1 + (yaml.text.size() + yaml.name.size()) / 256;
    if (static_cast<double>(aliased_) > most_aliased_.value()) {
      throw Mistake(at.prefix(), "anchors and aliases expand to more than ", most_aliased_.text());
    }
    for (const Yaml& item : yaml.items) charge(item, at, depth + 1);
  }

  void open(Yaml yaml, YAML::anchor_t anchor) {
    check_depth(yaml.place, open_.size());
    open_.push_back({std::move(yaml), anchor});
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    for (Yaml& entry : done.merged) {
      if (done.key_lines.emplace(entry.name, 0).second) done.yaml.items.push_back(std::move(entry));
    }
    finish(std::move(done.yaml), done.anchor);
  }

  void finish(Yaml yaml, YAML::anchor_t anchor) {
    if (static_cast<double>(++nodes_) > most_values_.value()) {
      throw Mistake(yaml.place.prefix(), "the file has more than ", most_values_.text());
    }
    if (anchor != 0) anchors_[anchor] = copy(yaml, yaml.place, 0);
    if (open_.empty()) {
      if (yaml.kind != Yaml::Kind::nothing) documents.push_back(std::move(yaml));
    } else if (Open& parent = open_.back(); parent.yaml.kind == Yaml::Kind::sequence) {
      parent.yaml.items.push_back(std::move(yaml));
    } else if (!parent.key) {
      parent.key = std::move(yaml);
    } else {
      add_entry(parent, *std::exchange(parent.key, std::nullopt), std::move(yaml));
    }
  }

  void add_entry(Open& map, const Yaml& key, Yaml value) {
    if (key.kind != Yaml::Kind::scalar)
      return mistakes_.add(key.place, "a key must be plain text.");
    if (key.text == "<<" && !key.quoted) return merge(map, std::move(value));
    if (const auto [first, is_new] = map.key_lines.emplace(key.text, key.place.line); !is_new) {
      return mistakes_.add(key.place, "duplicate key '", key.text, "': it is already on line ",
                           first->second, ". Rename or remove one.");
    }
    if (value.kind == Yaml::Kind::nothing) value.place = key.place;
    value.name = key.text;
    value.name_place = key.place;
    map.yaml.items.push_back(std::move(value));
  }

  void merge(Open& map, Yaml source) {
    const bool is_map = source.kind == Yaml::Kind::map;
    if (!is_map && source.kind != Yaml::Kind::sequence) {
      return mistakes_.add(source.place, "<< merges a map, or a list of maps.");
    }
    for (Yaml& item : source.items) {
      is_map ? map.merged.push_back(std::move(item)) : merge(map, std::move(item));
    }
  }

  Limit most_values_{"KERF_MAX_YAML_VALUES", 1e6, "values"};
  Limit most_aliased_{"KERF_MAX_YAML_ALIASED", 1e5, "values"};
  Limit most_levels_{"KERF_MAX_YAML_LEVELS", 100, "levels"};
  std::string file_;
  Mistakes& mistakes_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Yaml> anchors_;
  int document_start_ = -1;
  std::size_t nodes_ = 0;
  std::size_t aliased_ = 0;
};

std::string_view line_of(std::string_view text, int line) {
  for (; line > 1 && !text.empty(); --line)
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text.substr(0, text.find('\n'));
}

// yaml-cpp's messages name its own concepts, and often a place well after the cause.
[[noreturn]] void explain(const YAML::Exception& error, const TreeBuilder& builder,
                          std::string_view text) {
  const Place at = builder.place(error.mark);
  const std::string_view line = line_of(text, at.line);
  if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos) {
    throw Mistake(at.prefix(), "this line is indented with a tab. YAML needs spaces.");
  }
  if (line.starts_with("```"))
    throw Mistake(at.prefix(), "remove the ``` lines, which are Markdown.");
  for (Place place{at.file, at.line, 1}; place.line >= std::max(1, at.line - 1); --place.line) {
    if (line_of(text, place.line).find("\u00A0") == std::string_view::npos) continue;
    throw Mistake(place.prefix(), "this line has a no-break space, as text from a web page may. ",
                  "Type a plain one.");
  }
  if (line.find("${") != std::string_view::npos) {
    throw Mistake(at.prefix(), "a reference has no braces. Write $name, not ${name}.");
  }
  if (error.msg == YAML::ErrorMsg::UNKNOWN_TOKEN) {
    throw Mistake(at.prefix(),
                  "YAML does not allow this character here. Put quotes around the text.");
  }
  if (error.msg == YAML::ErrorMsg::END_OF_MAP_FLOW ||
      error.msg == YAML::ErrorMsg::END_OF_SEQ_FLOW) {
    const char* bracket = error.msg == YAML::ErrorMsg::END_OF_MAP_FLOW ? "{" : "[";
    throw Mistake(builder.unfinished().value_or(at).prefix(), "this ", bracket,
                  " is not closed, or a comma or a quote is missing inside it.");
  }
  const bool is_layout =
      error.msg == YAML::ErrorMsg::END_OF_MAP || error.msg == YAML::ErrorMsg::MAP_VALUE;
  throw Mistake(at.prefix(), "this is not valid YAML (", error.msg, ").",
                is_layout
                    ? " Check the indentation here, and put quotes around text that contains ': '."
                    : "");
}

}  // namespace

Yaml parse_yaml(const std::string& text, const std::string& file, Mistakes& mistakes) {
  TreeBuilder builder(file, mistakes);
  try {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    while (builder.documents.size() < 2 && parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    explain(error, builder, text);
  }
  // yaml-cpp lets a quote run to the end of the file.
  const auto last = static_cast<std::size_t>(builder.last_scalar.pos);
  if (last < text.size() && (text[last] == '"' || text[last] == '\'') &&
      text.rfind(text[last]) == last) {
    throw Mistake(builder.place(builder.last_scalar).prefix(), "this quote is not closed.");
  }
  if (builder.documents.size() > 1) {
    throw Mistake(builder.documents[1].place.prefix(),
                  "a second document begins here. Remove the '---'.");
  }
  return builder.documents.empty() ? Yaml{Yaml::Kind::nothing, {file, 1, 1}}
                                   : std::move(builder.documents[0]);
}

Yaml read_yaml(const std::filesystem::path& file, Mistakes& mistakes) {
  std::string text;
  try {
    const Limit limit("KERF_MAX_YAML_MIB", 16, "MiB");
    const auto most_bytes = static_cast<std::size_t>(std::min(limit.value(), 1e6) * 0x1p20);
    std::error_code unknown;  // As the size of a pipe is.
    if (std::filesystem::file_size(file, unknown) > most_bytes && !unknown) {
      throw Error(file.string(), ": it is larger than ", limit.text());
    }
    text = read_text_file(file, most_bytes);
  } catch (const Error& error) {
    throw Mistake(error.what());
  }
  // YAML allows it as a line's end, but yaml-cpp does not.
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  return parse_yaml(text, file, mistakes);
}

}  // namespace kerf
