#include "runner/cluster/shards.h"

#include <charconv>
#include <queue>
#include <unordered_map>

#include "runner/files/file_state.h"
#include "runner/values/given.h"

namespace kerf {
namespace {

// -1 if it is not one.
int whole_number(std::string_view text) {
  int number = -1;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : -1;
}

int last_number(std::string_view text) {
  constexpr std::string_view digits = "0123456789";
  text = text.substr(0, text.find_last_of(digits) + 1);
  return whole_number(text.substr(text.find_last_not_of(digits) + 1));
}

std::string photo_file(const Item& item, const Signature& target) {
  for (const Port& port : target.inputs) {
    const Setting* setting = find_named(item.settings, port.name);
    if (setting != nullptr && setting->pick.value) break;  // Each part of a stack stands alone.
    if (setting != nullptr && names_file(setting->text, *port.type.element))
      return (setting->folder / setting->text).lexically_normal();
  }
  return {};
}

}  // namespace

Shard Shard::parse(std::string_view text) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  const Shard shard{whole_number(text.substr(0, slash)),
                    whole_number(text.substr(std::min(slash + 1, text.size())))};
  if (shard.index < 0 || shard.count < 1 || shard.count > most_shards) {
    throw Mistake("--shard ", text, ": write I/N, such as 0/4 for the first of 4 shards. N is at ",
                  "most ", most_shards, ".");
  }
  if (shard.index >= shard.count) {
    throw Mistake("--shard ", text, ": shards count from 0, so the last is ", shard.count - 1, "/",
                  shard.count, ".");
  }
  return shard;
}

std::string Shard::name() const { return concat(index, "-of-", count); }

Path Shard::own(const Path& file) const {
  if (file.empty() || is_device(file) || last_number(file.stem().native()) == index) return file;
  return file.parent_path() /
         concat(file.stem().string(), ".shard-", name(), file.extension().string());
}

std::vector<int> number_photos(const ItemSource& items, const Signature& target) {
  std::vector<int> photos(items.count);
  // Hashes are smaller than names, and two names with one hash would only share a shard.
  std::unordered_map<std::size_t, int> known;
  int count = 0;
  for (Index i = 0; i < items.count; ++i) {
    const std::string file = photo_file(items.item(i), target);
    photos[i] = file.empty()
                    ? count
                    : known.try_emplace(std::hash<std::string>()(file), count).first->second;
    if (photos[i] == count) ++count;
  }
  return photos;
}

std::vector<int> deal_photos(std::vector<int> photos, int shards) {
  std::vector<Index> sizes(photos.size());
  for (const int photo : photos) ++sizes[photo];

  using Load = std::pair<Index, int>;  // Its items, and the shard.
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (int shard = 0; shard < shards; ++shard) loads.emplace(0, shard);
  std::vector<int> shard_of_photo;
  for (const Index size : sizes) {
    if (size == 0) break;
    const auto [load, shard] = loads.top();
    loads.pop();
    loads.emplace(load + size, shard);
    shard_of_photo.push_back(shard);
  }
  for (int& photo : photos) photo = shard_of_photo[photo];
  return photos;
}

std::string ranges_text(const std::vector<int>& numbers) {
  Words ranges;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    ranges.push_back(concat(numbers[first], last > first ? concat("-", numbers[last]) : ""));
  }
  return join(ranges, ",");
}

}  // namespace kerf
