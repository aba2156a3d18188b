// Sums the terms of Moments, lane by lane and in floats, so for some thousands of samples at most.

// NOLINTNEXTLINE(readability-redundant-preprocessor): Highway includes this once per target.
#if defined(KERF_MIXTURE_MOMENTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_MIXTURE_MOMENTS_INL_H
#undef KERF_MIXTURE_MOMENTS_INL_H
#else
#define KERF_MIXTURE_MOMENTS_INL_H
#endif

#include <hwy/aligned_allocator.h>

#include "nodes/mixture/gaussians/density-inl.h"
#include "nodes/mixture/gaussians/moments.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::mixture::HWY_NAMESPACE {

template <class T>
hwy::AlignedFreeUniquePtr<T[]> zeroed(Index size) {
  auto memory = hwy::AllocateAligned<T>(size);
  if (!memory) throw std::bad_alloc();
  std::memset(static_cast<void*>(memory.get()), 0, size * sizeof(T));
  return memory;
}

template <int Count>
class MomentSums {
 public:
  using Vectors = typename Group<Count>::Vectors;

  // With `diagonal`, products of two different channels may be left out.
  MomentSums(int channels, int components, bool diagonal)
      : channels_(channels),
        components_(components),
        side_(Count > 0 ? Count + 1 : (channels + tile) / tile * tile),
        diagonal_(diagonal),
        sums_(zeroed<Floats>(components * Moments::term(side_, 0))),
        factors_(zeroed<Vectors>(side_)) {}

  // Adds e e^T to component k's sums, where `fill(group, e)` writes the channels + 1 rows of e.
  template <class Fill>
  HWY_INLINE void add(int k, Starts starts, const Fill& fill) {
    Floats* sums = &sums_[k * Moments::term(side_, 0)];
    if constexpr (Count > 0) {
      if (!starts.empty()) add_in_registers(starts, fill, sums);
    } else {
      for (std::size_t first = 0; first < starts.size(); first += Group<Count>::width) {
        const Group<Count> group(starts, first);
        fill(group, factors_.get());
        add_tiles(group.size, sums);
      }
    }
  }

  // Moments::terms(channels) numbers for each component.
  void write(double* totals) const {
    for (int k = 0; k < components_; ++k) {
      const Floats* sums = &sums_[k * Moments::term(side_, 0)];
      for (Index i = 0; i < Moments::terms(channels_); ++i) *totals++ = sum_of(sums[i]);
    }
  }

 private:
  static constexpr int tile = 3;  // Nine sums and six factors fit the registers of AVX2.

  template <class Fill>
  HWY_INLINE static void add_in_registers(Starts starts, const Fill& fill, Floats* sums) {
    std::array<Floats, Moments::terms(Count)> held;
    HWY_UNROLL(10)
    for (std::size_t i = 0; i < held.size(); ++i) held[i] = sums[i];
    for (std::size_t first = 0; first < starts.size(); ++first) {
      std::array<Vectors, Count + 1> e;
      fill(Group<Count>(starts, first), e.data());
      HWY_UNROLL(4)
      for (int i = 0; i <= Count; ++i) {
        HWY_UNROLL(4)
        for (int j = 0; j <= i; ++j) {
          held[Moments::term(i, j)] = hn::MulAdd(e[i][0], e[j][0], held[Moments::term(i, j)]);
        }
      }
    }
    HWY_UNROLL(10)
    for (std::size_t i = 0; i < held.size(); ++i) sums[i] = held[i];
  }

  void add_tiles(int size, Floats* sums) const {
    for (int i = 0; i < side_; i += tile) {
      for (int j = 0; j < i; j += diagonal_ ? i : tile) add_tile<false>(i, j, size, sums);
      add_tile<true>(i, i, size, sums);
    }
  }

  template <bool OnDiagonal>
  HWY_INLINE void add_tile(int top, int left, int size, Floats* sums) const {
    const auto for_cells = [](const auto& visit) HWY_ATTR {
      HWY_UNROLL(9)
      for (int cell = 0; cell < tile * tile; ++cell) {
        if (!OnDiagonal || cell % tile <= cell / tile) visit(cell / tile, cell % tile);
      }
    };
    const Vectors* rows = &factors_[top];
    const Vectors* columns = &factors_[left];
    std::array<std::array<Floats, tile>, tile> held;
    for_cells([&](int i, int j) HWY_ATTR { held[i][j] = sums[Moments::term(top + i, left + j)]; });
    for (int v = 0; v < size; ++v) {
      for_cells([&](int i, int j)
                    HWY_ATTR { held[i][j] = hn::MulAdd(rows[i][v], columns[j][v], held[i][j]); });
    }
    for_cells([&](int i, int j) HWY_ATTR { sums[Moments::term(top + i, left + j)] = held[i][j]; });
  }

  int channels_;
  int components_;
  int side_;  // The rows of e, filled up with zeros to whole tiles.
  bool diagonal_;
  hwy::AlignedFreeUniquePtr<Floats[]> sums_;
  hwy::AlignedFreeUniquePtr<Vectors[]> factors_;
};

}  // namespace kerf::mixture::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
