// The readers and writers of the formats that are not images.
#pragma once

#include <kerf/input_file.h>
#include <kerf/node.h>

#include "nodes/basic/csv/reader.h"
#include "nodes/basic/csv/writer.h"
#include "nodes/basic/json/json.h"
#include "nodes/basic/npy.h"
#include "nodes/basic/npz.h"

namespace kerf::basic {

struct Reader {
  In<std::string> path{"path", "The file."};
  In<std::string> type{"type", "The type to give a value that is stored without one.", "any"};
  PickInputs picks;
  Out<Value> value{"value", "What the file holds."};

  Wanted wanted() const { return {*type, picks.for_type(*type)}; }

  // Only a bare array is picked from, and only its grid's file says what there was to pick.
  Value checked(Value read) const {
    const Picks picked = wanted().picks;
    const Value grid = read.find("grid");
    if (grid && !picked.is_companion && (picked.time || picked.slice || picked.channel) &&
        !grid.find("file").find("slices")) {
      throw Error("no channel, slice or time point can be picked from ", *path,
                  ". Save it as .npy or .tif.");
    }
    return read;
  }

  Buffer<char> contents(Context& context) const {
    InputFile file(*path);
    Buffer<char> text(file.size(), context);
    file.read(text.data(), text.size());
    return text;
  }
};

struct ReadNpy : Reader {
  static constexpr About about{
      "read_npy",
      "Reads a NumPy array, as it is or as a field. Without `axes`, three axes mean y, x and "
      "channel if the last is at most 4 long; a unary's last axis is always its labels, and labels "
      "and masks have no channels. A mask is set where the array is not 0."};
  Out<Index> depth{"depth", "How many slices the file has, whichever is picked."};
  Out<Index> time_points{"time_points", "How many the file has."};

  void run(Context& context) {
    InputFile file(*path);
    const auto read = [&](void* to, Index count) { file.read(to, count); };
    const Value array =
        as_wanted(decode_npy({*path, file.size(), read}, context), wanted(), *path, context);
    const Value stack = array.find("grid").find("file");
    value = array;
    depth = stack ? number<Index>(stack["slices"]) : 1;
    time_points = stack ? number<Index>(stack["time_points"]) : 1;
  }
};

struct ReadNpz : Reader {
  static constexpr About about{
      "read_npz", "Reads any value that kerf saved as .npz, or a NumPy archive of one array."};

  void run(Context& context) { value = checked(read_npz(*path, wanted(), context)); }
};

struct ReadJson : Reader {
  static constexpr About about{
      "read_json",
      "Reads any value that kerf saved as JSON, or plain numbers, arrays and objects."};

  void run(Context& context) {
    const Buffer<char> text = contents(context);
    value = checked(decode_json({text.begin(), text.end()}, wanted(), *path, context));
  }
};

struct ReadCsv : Reader {
  static constexpr About about{"read_csv",
                               "Reads a table, or samples with a channel for each column of "
                               "numbers. Commas, semicolons or tabs separate the cells, the header "
                               "may be left out, and a blank cell is NaN or empty text."};

  void run(Context& context) {
    const Buffer<char> text = contents(context);
    value = checked(decode_csv({text.begin(), text.end()}, *type, *path, context));
  }
};

template <class T>
struct Writer {
  In<T> value{"value", "What to write."};
  Out<Bytes> bytes{"bytes", "The contents of the file."};
};

struct WriteNpy : Writer<Whole<Array>> {
  static constexpr About about{"write_npy",
                               "Encodes an array, or a field's data, for NumPy. Channels are last, "
                               "and a mask is 0 and 255."};

  void run(Context& context) {
    const Value& whole = value->value();
    const bool is_mask = whole.type() == Mask::type.name;
    const Array array =
        is_mask ? as_gray(Mask::from(whole, context), context).data() : Array(whole);
    bytes = Bytes(encode_npy(array, context));
  }
};

struct WriteNpz : Writer<Value> {
  static constexpr About about{"write_npz", "Encodes any value, whole, as a NumPy archive."};

  void run(Context& context) { bytes = Bytes(encode_npz(*value, context)); }
};

struct WriteJson : Writer<Value> {
  static constexpr About about{"write_json", "Encodes any value as JSON."};
  In<bool> plain{"plain", "One line for printing: no types or version, and of a field its data.",
                 false};

  void run(Context& /*context*/) {
    bytes = Bytes(*plain ? encode_plain_json(*value) : encode_json(*value));
  }
};

struct WriteCsv : Writer<Value> {
  static constexpr About about{
      "write_csv",
      "Encodes a table, an array, or the labels or channels of samples, as CSV. Text that a "
      "spreadsheet would run as a formula gains an apostrophe."};

  void run(Context& /*context*/) { bytes = Bytes(encode_csv(tabulated(*value))); }
};

}  // namespace kerf::basic
