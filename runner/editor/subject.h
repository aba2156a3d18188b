// One item with its files read, and the inputs that marks make of it.
#pragma once

#include "runner/editor/album.h"
#include "runner/editor/tools.h"

namespace kerf::editor {

// Until something changes, each input stays the very same value, so a kept run repeats nothing.
// Only the const members and tools() may be called from several threads.
class Subject {
 public:
  // Throws an Error if a file cannot be read, or if the item has no picture to draw on.
  Subject(std::shared_ptr<Edition> edition, const Album& album, Index number);

  Edition& edition() const { return *edition_; }
  Index number() const { return item_.number; }
  const Value& photo() const { return photo_.value; }
  const Value& picture() const { return picture_; }  // The same in 8 bits.
  Tools& tools() { return *tools_; }
  // Its size, and the text of each input that was given.
  const Json& description() const { return description_; }

  std::vector<Setting> settings(const Marks& marks) const;
  // For view.marks: what the input's file has, if it was given one, and then what is drawn on it.
  Values records(const Marks& marks, const Port& input, const Cancellation* cancellation);
  Value painted(const Marks& marks, const Port& input, const Cancellation* cancellation);

  std::vector<Value::Named> inputs(const Marks& marks, const Cancellation* cancellation);

 private:
  struct Kept {
    std::string made_from;
    Value value;
  };

  Value kept(const std::string& key, const std::string& made_from,
             const std::function<Value()>& make);
  std::vector<Value::Named> read(const std::vector<Setting>& settings);
  void find_photo();
  void describe();
  Value given_marks(const Port& input);

  std::shared_ptr<Edition> edition_;
  Item item_;
  ReadOptions reading_;
  std::map<std::string, Kept> kept_;
  std::vector<Value::Named> given_;
  Value::Named photo_;
  Value picture_;
  Json description_;
  std::unique_ptr<Tools> tools_;
};

}  // namespace kerf::editor
