// Numbers 32-bit keys from 0, in the order in which they first come: a hash table, probed linearly.
#pragma once

#include <kerf/value.h>

#include <algorithm>

namespace kerf::inference {

class KeyNumbers {
 public:
  static constexpr std::int32_t none = -1;

  KeyNumbers() { resize(10); }

  const std::vector<std::int32_t>& keys() const { return keys_; }
  std::int32_t find(std::int32_t key) const { return cells_[place_of(key)].number; }
  std::int32_t add(std::int32_t key) {
    const Cell cell = cells_[home_of(key)];
    return cell.key == key && cell.number != none ? cell.number : search_or_add(key);
  }
  void clear() {
    // From the last, so that each key is found by the path on which it was added.
    for (; !keys_.empty(); keys_.pop_back()) cells_[place_of(keys_.back())] = {};
  }

 private:
  struct Cell {
    std::int32_t key = 0;
    std::int32_t number = none;
  };

  std::size_t home_of(std::int32_t key) const {
    return static_cast<std::uint32_t>(key) * 0x9E3779B1U >> shift_;
  }
  std::size_t place_of(std::int32_t key) const {
    std::size_t at = home_of(key);
    while (cells_[at].number != none && cells_[at].key != key) at = (at + 1) & (cells_.size() - 1);
    return at;
  }
  std::int32_t search_or_add(std::int32_t key) {
    Cell& cell = cells_[place_of(key)];
    if (cell.number != none) return cell.number;
    const auto number = static_cast<std::int32_t>(keys_.size());
    cell = {key, number};
    keys_.push_back(key);
    if (8 * keys_.size() > cells_.size() && shift_ > 1) resize(33 - shift_);
    return number;
  }
  void resize(int bits) {
    shift_ = 32 - bits;
    cells_.assign(std::size_t{1} << bits, {});
    for (std::int32_t number = 0; const std::int32_t key : keys_) {
      cells_[place_of(key)] = {key, number++};
    }
  }

  std::vector<Cell> cells_;
  std::vector<std::int32_t> keys_;
  std::int64_t shift_ = 0;
};

}  // namespace kerf::inference
