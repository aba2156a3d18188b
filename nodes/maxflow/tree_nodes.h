// The nodes of a search that grows trees from both terminals: their sides, parents and lists.
#pragma once

#include <kerf/context.h>

#include <algorithm>

namespace kerf::maxflow {

// The two trees, or forests, mirror each other and differ by a sign.
inline constexpr int of_source = 1;
inline constexpr int of_sink = -1;

// In place of a node's parent.
inline constexpr std::int32_t rooted = -1;
inline constexpr std::int32_t orphaned = -2;

// Grows in the host's memory, and can be added to without a branch.
class NodeList {
 public:
  NodeList(Index capacity, Context& context) : memory_(capacity, context), context_(&context) {}

  Index size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::int32_t operator[](Index i) const { return memory_[i]; }
  void clear() { size_ = 0; }
  void drop_first(Index count) {
    size_ -= count;
    std::copy_n(memory_.data() + count, size_, memory_.data());
  }

  void make_room(Index more) {
    if (size_ + more > memory_.size()) move_to(2 * (size_ + more));
  }
  // There must be room, even if `wanted` is false.
  void add_if(bool wanted, std::int32_t v) {
    memory_[size_] = v;
    size_ += wanted;
  }
  void add(std::int32_t v) {
    make_room(1);
    add_if(true, v);
  }

 private:
  [[gnu::noinline]] void move_to(Index capacity) {
    const Buffer<std::int32_t> old = std::exchange(memory_, {capacity, *context_});
    std::copy_n(old.data(), size_, memory_.data());
  }

  Buffer<std::int32_t> memory_;
  Index size_ = 0;
  Context* context_;
};

}  // namespace kerf::maxflow
