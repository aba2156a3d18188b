#include "runner/job/pattern.h"

#include <algorithm>

#include "runner/files/disk.h"

namespace kerf {

Pattern::Pattern(std::string_view text, const Words& fields, bool strict) {
  for (std::string_view rest = text; !rest.empty();) {
    const bool doubled = rest.starts_with("{{") || rest.starts_with("}}");
    const std::size_t close =
        rest.starts_with('{') && !doubled ? rest.find('}') : std::string_view::npos;
    if (close != std::string_view::npos) {
      const std::string name = lowercase(rest.substr(1, close - 1));
      if (std::ranges::find(fields, name) != fields.end()) {
        pieces_.push_back({name, true});
        rest.remove_prefix(close + 1);
        continue;
      }
      if (strict) {
        throw Mistake(text, ": there is no field {", name, "}.",
                      suggest(name, fields, "The fields are"),
                      " For plain braces, write {{ and }}.");
      }
    }
    if (pieces_.empty() || pieces_.back().is_field) pieces_.push_back({"", false});
    pieces_.back().text += rest[0];
    rest.remove_prefix(doubled ? 2 : 1);
  }
}

bool Pattern::uses(std::string_view field) const {
  return std::ranges::any_of(
      pieces_, [&](const Piece& piece) { return piece.is_field && piece.text == field; });
}

std::filesystem::path Pattern::expand(
    const std::function<std::string(const std::string&)>& value_of) const {
  std::string path;
  bool at_top = false;  // After an empty {folder}, which takes its slash with it.
  for (const Piece& piece : pieces_) {
    std::string text = piece.is_field ? value_of(piece.text) : piece.text;
    if (at_top && !piece.is_field && text.starts_with('/') && (path.empty() || path.ends_with('/')))
      text.erase(0, 1);
    at_top = piece.is_field && piece.text == "folder" && text.empty();
    if (piece.is_field && !at_top) {
      const Words parts = split(text, "/");
      if (text.empty()) throw Error("the field {", piece.text, "} of an output's name is empty.");
      if (text.starts_with('/') || std::ranges::find(parts, "..") != parts.end()) {
        throw Escape("the field {", piece.text, "} is '", text,
                     "', which leads out of the output's folder.");
      }
    }
    path += text;
  }
  // Two values, or a value and a dot of the pattern, may make a step up between them.
  if (path.find("..") != std::string::npos) {
    std::string plain;
    for (const Piece& piece : pieces_) plain += piece.is_field ? "x" : piece.text;
    if (std::ranges::count(split(path, "/"), "..") > std::ranges::count(split(plain, "/"), ".."))
      throw Escape("the name ", path, " leads out of the output's folder.");
  }
  // Only a tilde of the pattern itself is the home folder.
  return !empty() && pieces_[0].is_field ? std::move(path) : with_home(std::move(path));
}

std::string Pattern::folder() const {
  if (pieces_.empty() || pieces_[0].is_field) return {};
  return with_home(pieces_[0].text.substr(0, pieces_[0].text.rfind('/') + 1));
}

}  // namespace kerf
