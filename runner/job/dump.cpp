#include "runner/job/dump.h"

#include "runner/files/disk.h"
#include "runner/values/formats.h"

namespace kerf {

void Dump::value_made(const Visit& visit, const Port& port, const Value& value) {
  const std::string stem = join(split(visit.name(), ".[]"), ".") + "." + port.name;
  write(stem + ".npz", value);
  if (!write_pictures(stem, value)) write(stem + ".json", value);
}

bool Dump::write_pictures(const std::string& stem, const Value& value) {
  bool any = false;
  for (std::size_t i = 0; value.is(KERF_LIST) && i < value.size(); ++i) {
    any |= write_pictures(concat(stem, ".", i), value.at(i));
  }
  const Value picture = picture_of(value, library_);
  if (picture) write(stem + ".png", picture);
  return any || picture;
}

void Dump::write(const std::string& name, const Value& value) {
  const Path file = folder_ / name;
  claims_.claim(file, "--dump");
  write_file(file, encode_value(value, file, library_).text());
}

}  // namespace kerf
