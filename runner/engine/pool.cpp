#include "runner/engine/pool.h"

#include <dlfcn.h>
#include <kerf/abi.h>
#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace kerf {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t smallest_slab = std::size_t{64} << 20;

std::size_t round_up(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

// The kernel uses huge pages only for aligned runs, so map one more and trim the ends.
std::byte* map_aligned(std::size_t size) {
  void* mapped =
      mmap(nullptr, size + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t head = round_up(address, huge_page) - address;
  std::byte* slab = static_cast<std::byte*>(mapped) + head;
  if (head > 0) munmap(mapped, head);
  munmap(slab + size, huge_page - head);
  madvise(slab, size, MADV_HUGEPAGE);
  return slab;
}

// AddressSanitizer sees neither the ends of a block within a slab nor its being given back. Asking
// at run time also serves a plugin's author who preloads it into an ordinary kerf.
bool takes_from_heap(const Pool* pool) {
  static const bool is_sanitized = dlsym(RTLD_DEFAULT, "__asan_init") != nullptr;
  return is_sanitized && pool == &Pool::shared();
}

}  // namespace

Pool& Pool::shared() {
  static Pool& pool = []() -> Pool& {
    // Or a child could inherit the lock from a thread that it does not have.
    const auto unlock = [] { shared().mutex_.unlock(); };
    pthread_atfork([] { shared().mutex_.lock(); }, unlock, unlock);
    return *new Pool(std::size_t{1} << 30);
  }();
  return pool;
}

Pool::~Pool() { unmap_idle_slabs(0); }

Pool::Block Pool::take(std::size_t size) {
  const std::scoped_lock lock(mutex_);
  if (takes_from_heap(this)) {
    void* block = nullptr;
    if (posix_memalign(&block, KERF_ALIGNMENT, size) != 0) throw std::bad_alloc();
    taken_ += size;
    return Block(static_cast<std::byte*>(block), Return{this, size});
  }
  size = round_up(std::max<std::size_t>(size, 1), KERF_ALIGNMENT);
  if (gaps_by_size_.empty() || gaps_by_size_.rbegin()->first < size) add_slab(size);
  const auto [room, block] = *gaps_by_size_.lower_bound({size, nullptr});
  erase_gap(block);
  if (room > size) insert_gap(block + size, room - size);
  taken_ += size;
  return Block(block, Return{this, size});
}

std::size_t Pool::mapped_bytes() {
  const std::scoped_lock lock(mutex_);
  std::size_t total = 0;
  for (const auto& [slab, size] : slabs_) total += size;
  return total;
}

std::size_t Pool::taken_bytes() {
  const std::scoped_lock lock(mutex_);
  return taken_;
}

void Pool::give_back(std::byte* block, std::size_t size) {
  const std::scoped_lock lock(mutex_);
  taken_ -= size;
  if (takes_from_heap(this)) return std::free(block);
  const auto [slab, slab_size] = *std::prev(slabs_.upper_bound(block));
  if (const auto after = gaps_.find(block + size);
      after != gaps_.end() && after->first < slab + slab_size) {
    size += after->second;
    erase_gap(after->first);
  }
  if (auto before = gaps_.lower_bound(block); block != slab && before != gaps_.begin()) {
    if (--before; before->first + before->second == block) {
      block = before->first;
      size += before->second;
      erase_gap(block);
    }
  }
  insert_gap(block, size);
  if (size == slab_size) unmap_idle_slabs(idle_cap_);
}

void Pool::add_slab(std::size_t at_least) {
  const std::size_t size = std::max(round_up(at_least, huge_page), smallest_slab);
  // The idle slabs are all too small. Keeping them would add them to the peak of a large job.
  unmap_idle_slabs(0);
  std::byte* slab = map_aligned(size);
  slabs_.emplace(slab, size);
  insert_gap(slab, size);
}

void Pool::unmap_idle_slabs(std::size_t keep) {
  std::size_t idle = 0;
  std::erase_if(slabs_, [&](const auto& slab) {
    if (!gaps_by_size_.contains({slab.second, slab.first})) return false;
    if (idle + slab.second <= keep) {
      idle += slab.second;
      return false;
    }
    erase_gap(slab.first);
    munmap(slab.first, slab.second);
    return true;
  });
}

void Pool::insert_gap(std::byte* begin, std::size_t size) {
  gaps_.emplace(begin, size);
  gaps_by_size_.emplace(size, begin);
}

void Pool::erase_gap(std::byte* begin) {
  gaps_by_size_.erase({gaps_.extract(begin).mapped(), begin});
}

}  // namespace kerf
