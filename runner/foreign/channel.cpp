#include "runner/foreign/channel.h"

#include <kerf/dense.h>
#include <sys/socket.h>

namespace kerf {
namespace {

struct ChannelWriter {
  Context& context;
  std::string bytes;

  void add_number(Index number) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
  }
  void add_text(std::string_view text) {
    add_number(std::ssize(text));
    bytes += text;
  }
  void add_array(const Array& array) {
    add_number(array.dtype());
    add_number(array.rank());
    for (const Index length : array.shape()) add_number(length);
    const std::size_t start = bytes.size();
    bytes.resize(start + array.size() * size_of(array.dtype()));
    copy_dense(array, reinterpret_cast<std::byte*>(&bytes[start]), context);
  }
  void add_value(const Value& value) {
    add_number(value.raw()->kind);
    add_text(value.type());
    if (value.is(KERF_ARRAY)) return add_array(Array(value));
    if (value.is(KERF_TEXT)) return add_text(value.text());
    add_number(std::ssize(value));
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (value.is(KERF_RECORD)) add_text(value.name_at(i));
      add_value(value.at(i));
    }
  }
};

struct ChannelReader {
  const Descriptor& socket;
  Context& context;

  void fill(void* to, Index size) const {
    for (Index filled = 0; filled < size;) {
      const ssize_t count = read(socket.number(), static_cast<char*>(to) + filled, size - filled);
      if (count == 0 || (count < 0 && errno != EINTR)) throw ChannelClosed();
      if (count > 0) filled += count;
    }
  }
  Index next_number() const {
    Index number = 0;
    fill(&number, sizeof number);
    return number;
  }
  std::string next_text() const {
    std::string text(next_number(), '\0');
    fill(text.data(), std::ssize(text));
    return text;
  }
  Value next_array() const {
    const auto dtype = static_cast<DType>(next_number());
    Shape shape(next_number());
    for (Index& length : shape) length = next_number();
    Array array = context.allocate(dtype, shape);
    fill(array.data<void>(), array.size() * size_of(dtype));
    return array.value();
  }
  Value next_value() const {
    const auto kind = static_cast<kerf_kind>(next_number());
    const std::string type = next_text();
    if (kind == KERF_ARRAY) return next_array().retyped(type);
    if (kind == KERF_TEXT) return Value::of_text(next_text(), type);
    std::vector<Value::Named> fields(next_number());
    for (auto& [name, value] : fields) {
      if (kind == KERF_RECORD) name = next_text();
      value = next_value();
    }
    return detail::make_fields(kind, type, std::move(fields));
  }
};

}  // namespace

std::string channel_bytes(const Value& value, Context& context) {
  ChannelWriter writer{context};
  writer.add_value(value);
  return std::move(writer.bytes);
}

void send_bytes(const Descriptor& socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(socket.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) throw ChannelClosed();
    if (count > 0) bytes.remove_prefix(count);
  }
}

Value receive_value(const Descriptor& socket, Context& context) {
  return ChannelReader{socket, context}.next_value();
}

}  // namespace kerf
