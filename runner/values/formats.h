// Values from and to files, by way of the reader, writer and picture nodes that their types name.
#pragma once

#include "runner/engine/call.h"
#include "runner/plugins/library.h"

namespace kerf {

// In lower case, with its dot.
std::string extension_of(const Path& file);

// Whether the type has a format for exactly this file's extension.
bool claims_extension(const TypeInfo& type, const Path& file);

// These load the node's plugin, or throw an Error that lists the extensions that would do.
const Node& reader_for(const TypeInfo& type, const Path& file, Library& library);
const Node& writer_for(ValueType type, const Path& file, Library& library);

// How to read: axes, series, time, slice, channel and spacing. A reader gets those that it has
// inputs for, and the spacing holds for any image or labels.
using ReadOptions = std::vector<Value::Named>;

// A value of that type, or a list of such values if the file holds one. Or else another `output` of
// the reader.
Value read_value(const Path& file, const TypeInfo& type, Library& library,
                 const Cancellation* cancellation = nullptr, ReadOptions options = {},
                 std::string_view output = {});

// An image or labels get the spacing that the options have, if any.
Value with_spacing(const Value& value, const ReadOptions& options, Library& library);

// The `bytes` of the file.
Value encode_value(const Value& value, const Path& file, Library& library,
                   const Cancellation* cancellation = nullptr);

// One line of JSON.
std::string printed_value(const Value& value, Library& library);

// An image that shows the value, or nothing if its type has no picture.
Value picture_of(const Value& value, Library& library);

}  // namespace kerf
