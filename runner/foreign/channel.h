// Values over a socket, to and from kerf/_channel.py.
//
// A number is an int64 as it lies in memory, and a text is its length and its bytes. A value is its
// kerf_kind and its type, and then
//
//   array    the dtype, the rank, each length, and the elements in C order
//   text     the text
//   record   the count, and for each field its name and its value
//   list     the count, and each item
#pragma once

#include <kerf/context.h>

#include "runner/files/descriptor.h"

namespace kerf {

// The other side is gone.
class ChannelClosed : public std::exception {};

std::string channel_bytes(const Value& value, Context& context);
void send_bytes(const Descriptor& socket, std::string_view bytes);
Value receive_value(const Descriptor& socket, Context& context);

}  // namespace kerf
