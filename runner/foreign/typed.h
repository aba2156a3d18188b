// What another language gives for a port, as a value of the port's type.
#pragma once

#include "runner/values/formats.h"

namespace kerf {

struct Typing {
  Library& library;
  ReadOptions options;  // For the readers of files, and for basic.as_type.
  const Cancellation* cancellation = nullptr;

  // A text is what a user would type: a literal, or the name of a file. A bare array, or the data
  // of a field of another type, means what it would in a .npy file. `role` is for messages, as in
  // "input 'image'". Throws a Mistake if it does not suit the port, and an Error if a file cannot
  // be read.
  Value typed(const Value& given, const Port& port, const std::string& role) const;

 private:
  Value from_text(const std::string& text, const Port& port, const std::string& role) const;
  Value from_array(const Value& given, const TypeInfo& type, const std::string& role) const;
};

}  // namespace kerf
