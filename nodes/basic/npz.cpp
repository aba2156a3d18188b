#include "nodes/basic/npz.h"

#include "nodes/basic/json/json.h"
#include "nodes/basic/modules.h"
#include "nodes/basic/zip/archive.h"

namespace kerf::basic {
namespace {

constexpr const char* layout_entry = "kerf.json";

const ZipCodec& zip_codec() {
  static const auto& codec = load_module<ZipCodec>("zip", ".npz needs libzip");
  return codec;
}

}  // namespace

std::string encode_npz(const Value& value, Context& context) {
  std::map<std::string, std::string> entries;
  entries[layout_entry] = encode_json(value, [&](std::string key, const Array& array) {
    while (entries.contains(key + ".npy")) key += "_";  // A field's name may hold a slash.
    entries[key + ".npy"] = encode_npy(array, context);
    return key;
  });
  return zip_codec().encode(entries);
}

Value read_npz(const std::string& path, const Wanted& wanted, Context& context) {
  const std::unique_ptr<Archive> archive = zip_codec().open(path);
  const auto array_in = [&](const std::string& name) {
    Value array;
    archive->read(name, [&](const ByteSource& npy) { array = decode_npy(npy, context).value(); });
    return Array(array);
  };
  if (const auto names = archive->names(); std::ranges::count(names, layout_entry) == 0) {
    if (names.size() == 1) return as_wanted(array_in(names[0]), wanted, path, context);
    throw Error(path, " holds ", names.size(),
                " arrays. Save the one that you mean in a file of its own.");
  }
  Buffer<char> layout;
  archive->read(layout_entry, [&](const ByteSource& source) {
    layout = Buffer<char>(source.size, context);
    source.read(layout.data(), layout.size());
  });
  return decode_json({layout.begin(), layout.end()}, wanted, path, context,
                     [&](const std::string& key) { return array_in(key + ".npy"); });
}

}  // namespace kerf::basic
