#include "runner/values/formats.h"

#include <algorithm>

namespace kerf {
namespace {

// The type's own formats come before its parent's. Where any image would do, as for `array`, those
// of images come last.
std::vector<const Format*> formats_of(ValueType type) {
  std::vector<const Format*> formats;
  const auto add_chain = [&](const TypeInfo* from, const TypeInfo* until) {
    for (; from != until; from = from->parent) {
      for (const Format& format : from->formats) formats.push_back(&format);
    }
  };
  add_chain(type.lists > 0 ? &builtin_type("any") : type.element, nullptr);
  const TypeInfo& image = builtin_type("image");
  if (type.lists == 0 && image.is_a(type.element->name)) add_chain(&image, type.element);
  return formats;
}

const Node& node_for(ValueType type, const Path& file, std::string Format::*role,
                     Library& library) {
  const std::string extension = extension_of(file);
  const std::vector<const Format*> formats = formats_of(type);
  for (const std::string& wanted : {extension, std::string("*")}) {
    for (const Format* format : formats) {
      if (format->extension == wanted && !(format->*role).empty())
        return library.node(format->*role);
    }
  }
  Words extensions;
  for (const Format* format : formats) {
    if ((format->*role).empty() || std::ranges::count(extensions, format->extension) > 0) continue;
    extensions.push_back(format->extension);
  }
  throw Error(file.string(), ": a value of type ", type.name(), " is stored as ",
              join(extensions, " or "), ".",
              type.lists > 0 ? " For one file per item, put {index} in the name." : "");
}

Value conform(const Value& value, const TypeInfo& type, const Path& file) {
  if (value.is(KERF_LIST) && type.parent != nullptr) {
    Values items;
    for (std::size_t i = 0; i < value.size(); ++i)
      items.push_back(conform(value.at(i), type, file));
    return Value::list(std::move(items));
  }
  if (ValueType{&type}.holds(value)) return value;
  // A type without formats of its own is stored as its parent: strokes as an image, seeds as
  // labels.
  if (type.formats.empty() && type.parent->is_a("field") && value.type() == type.parent->name) {
    return value.retyped(type.name);
  }
  throw Error(file.string(), ": it holds a value of type ", value.type(), ", but ", type.name,
              " is needed.");
}

// Readers and writers of other authors may forget to name the file.
template <class Work>
Value naming(const Path& file, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (std::string_view(error.what()).find(file.string()) != std::string_view::npos) throw;
    throw Error(file.string(), ": ", error.what());
  }
}

}  // namespace

std::string extension_of(const Path& file) {
  const std::string_view name =
      std::string_view(file.native()).substr(file.native().rfind('/') + 1);
  const std::size_t dot = name.rfind('.');
  return dot == 0 || dot == std::string_view::npos ? "" : lowercase(name.substr(dot));
}

bool claims_extension(const TypeInfo& type, const Path& file) {
  const std::string extension = extension_of(file);
  for (const Format* format : formats_of({&type})) {
    if (format->extension == extension) return true;
  }
  return false;
}

const Node& reader_for(const TypeInfo& type, const Path& file, Library& library) {
  return node_for({&type}, file, &Format::reader, library);
}

const Node& writer_for(ValueType type, const Path& file, Library& library) {
  return node_for(type, file, &Format::writer, library);
}

Value read_value(const Path& file, const TypeInfo& type, Library& library,
                 const Cancellation* cancellation, ReadOptions options, std::string_view output) {
  options.insert(options.end(),
                 {{"path", Value::of_text(file)}, {"type", Value::of_text(type.name)}});
  const Node& reader = reader_for(type, file, library);
  Value value = naming(file, [&] { return call_node(reader, options, cancellation, output); });
  return output.empty() ? with_spacing(conform(value, type, file), options, library) : value;
}

Value with_spacing(const Value& value, const ReadOptions& options, Library& library) {
  const Value::Named* spacing = find_named(options, "spacing");
  const ValueType found = ValueType::of(value);
  if (spacing == nullptr || value.is(KERF_LIST) || !(found.is_a("image") || found.is_a("labels")))
    return value;
  return call_node(library.node("basic.spacing"), {{"", value}, *spacing});
}

Value encode_value(const Value& value, const Path& file, Library& library,
                   const Cancellation* cancellation) {
  const Node& writer = writer_for(ValueType::of(value), file, library);
  return naming(file, [&] {
    return call_node(writer, {{"", value}, {"path", Value::of_text(file)}}, cancellation);
  });
}

std::string printed_value(const Value& value, Library& library) {
  const Node& writer = writer_for({&builtin_type("any")}, "printed.json", library);
  return std::string(trim(call_node(writer, {{"", value}, {"plain", to_value(true)}}).text()));
}

Value picture_of(const Value& value, Library& library) {
  const ValueType type = ValueType::of(value);
  for (const TypeInfo* in = type.element; in != nullptr && type.lists == 0; in = in->parent) {
    if (!in->picture.empty()) return call_node(library.node(in->picture), {{"", value}});
  }
  return {};
}

}  // namespace kerf
