// The name of an output file, with fields such as {stem} that differ from item to item.
#pragma once

#include <filesystem>
#include <functional>

#include "runner/mistake.h"
#include "runner/words.h"

namespace kerf {

// A field's value would lead out of the pattern's folder. That refuses the whole call.
class Escape : public Mistake {
 public:
  using Mistake::Mistake;
};

class Pattern {
 public:
  // "{{" and "}}" are plain braces. Braces around anything but one of `fields` throw a Mistake if
  // `strict`, and otherwise are plain too.
  Pattern(std::string_view text, const Words& fields, bool strict);

  bool empty() const { return pieces_.empty(); }
  bool uses(std::string_view field) const;
  // The folder that holds all its files, with a slash at the end; or nothing for the current one.
  std::string folder() const;

  // Throws an Error if a field's value would lead out of the pattern's folder, or is empty and
  // not that of {folder}.
  std::filesystem::path expand(
      const std::function<std::string(const std::string&)>& value_of) const;

 private:
  struct Piece {
    std::string text;
    bool is_field;
  };
  std::vector<Piece> pieces_;
};

}  // namespace kerf
