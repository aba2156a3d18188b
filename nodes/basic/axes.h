// Which part of a file's array is the field that a user wants. The io plugin includes this too.
//
// Each axis has a letter: x, y, z, c (channel), t (time), s (the samples that a format keeps in one
// pixel, such as red, green and blue), or q if the file does not say.
#pragma once

#include <kerf/port.h>

#include <algorithm>

namespace kerf {

// Each counts from 0.
struct Picks {
  std::string axes;  // In place of the file's own.
  std::optional<Index> series;
  std::optional<Index> time;
  std::optional<Index> slice;
  std::optional<Index> channel;
  // Marks, masks and costs. One without some axis holds all along it, and its colours are never
  // picked.
  bool is_companion = false;
};

// A reader's inputs for them.
struct PickInputs {
  In<std::string> axes{
      "axes", "A letter for each axis of an array or stack: t, z, y, x, and c for the channels.",
      optional};
  In<Index> time{"time", "The time point to read, from 0.", optional, Range{0}};
  In<Index> slice{"slice", "The one slice of a volume to read, from 0.", optional, Range{0}};
  In<Index> channel{"channel", "The one channel of an image to read, from 0.", optional, Range{0}};

  Picks for_type(std::string_view type) const {
    const bool companion =
        type != "image" && type != "features" && type != "field" && type != "any";
    return {axes ? *axes : "",
            {},
            time.as_optional(),
            slice.as_optional(),
            companion ? std::nullopt : channel.as_optional(),
            companion};
  }
};

class Selection {
 public:
  // Throws an Error, which does not name the file, unless the picks leave one field.
  Selection(std::string axes, Shape shape, const Picks& picks)
      : axes_(std::move(axes)), shape_(std::move(shape)), picked_(shape_.size()) {
    if (!has('c')) std::ranges::replace(axes_, 's', 'c');
    pick('t', "time", length('t') == 1 && has('t') ? picks.time.value_or(0) : picks.time, picks);
    pick('z', "slice", picks.slice, picks);
    pick('c', "channel", picks.channel, picks);
    if (keeps('t')) {
      std::string as_depth = axes_;
      std::ranges::replace(as_depth, 't', 'z');
      throw Error("it has ", length('t'), " time points. Pick one with time=0 to ", length('t') - 1,
                  ", or run kerf batch with --each time",
                  has('z') ? "." : concat(", or read time as depth with axes=", as_depth, "."));
    }
    if (keeps('c') && has('s')) {
      throw Error("it has ", length('c'), " channels, each in colour. Pick one with channel=.");
    }
  }

  bool has(char letter) const { return axes_.find(letter) != std::string::npos; }
  bool keeps(char letter) const { return has(letter) && !picked_[axes_.find(letter)]; }
  Index length(char letter) const { return has(letter) ? shape_[axes_.find(letter)] : 1; }
  const std::optional<Index>& picked(std::size_t axis) const { return picked_[axis]; }

  // That part of `memory`, in the order z, y, x, channel. There is a stride for each axis.
  Array view(Array memory, std::span<const Index> strides) const {
    std::byte* first = memory.data<std::byte>();
    for (std::size_t axis = 0; axis < axes_.size(); ++axis)
      first += picked_[axis].value_or(0) * strides[axis];
    Shape shape;
    Shape steps;
    for (const char letter : {'z', 'y', 'x', 'c', 's'}) {
      if (!keeps(letter)) continue;
      shape.push_back(length(letter));
      steps.push_back(strides[axes_.find(letter)]);
    }
    return Array::view(memory.value(), first, memory.dtype(), shape, steps);
  }

 private:
  void pick(char letter, std::string_view option, std::optional<Index> index, const Picks& picks) {
    if (!index) return;
    if (picks.is_companion && length(letter) == 1) index = 0;
    if (*index >= length(letter)) {
      throw Error(option, "=", *index, " is out of range. Its axes are read as ", axes_, ", so ",
                  has(letter)
                      ? concat("the last is ", length(letter) - 1, ".")
                      : concat("there is no ", letter, "; axes= gives them other letters."));
    }
    if (has(letter)) picked_[axes_.find(letter)] = index;
  }

  std::string axes_;
  Shape shape_;
  std::vector<std::optional<Index>> picked_;
};

}  // namespace kerf
