// The steps of push-relabel on one segment, without a branch on the data. Compiled once for each
// SIMD target, hence Highway's kind of include guard.
#if defined(KERF_MAXFLOW_SEGMENT_KERNELS) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_MAXFLOW_SEGMENT_KERNELS
#undef KERF_MAXFLOW_SEGMENT_KERNELS
#else
#define KERF_MAXFLOW_SEGMENT_KERNELS
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "nodes/maxflow/lane_scans.h"
#include "nodes/maxflow/network.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::maxflow::HWY_NAMESPACE {

// `at` is the index of a segment's first pixel in the network's planes. Direction 2k is the kth
// step of the stencil, and direction 2k + 1 its opposite.
template <class Flow, int edges>
class SegmentKernels {
  using Tag = hn::CappedTag<Flow, KERF_ALIGNMENT / sizeof(Flow)>;
  using Vec = hn::Vec<Tag>;
  using Mask = hn::Mask<Tag>;
  static constexpr Tag d{};
  static constexpr int directions = 2 * edges;

 public:
  static constexpr int lanes = hn::MaxLanes(d);
  // How many steps of the stencil lead into any one other row: straight, then to right and left.
  static constexpr int fan = edges > 3 ? 3 : 1;

  using Bits = std::conditional_t<(lanes > 8), std::uint16_t, std::uint8_t>;  // One a lane.
  using Exits = std::array<Bits, directions>;  // Which pixels have room in each direction.

  explicit SegmentKernels(const Network<Flow>& network)
      : excess_(network.excess()),
        height_(network.height()),
        room_(network.room(0)),
        plane_pitch_(network.plane_pitch()),
        pitch_(network.pitch()),
        slice_pitch_(network.row_step({0, 0, 1}) * pitch_) {}

  // Pixels at this height or above keep their excess, and relabelling ends there.
  HWY_INLINE void set_horizon(Flow height) { horizon_ = height; }
  HWY_INLINE Flow horizon() const { return horizon_; }

  // Must come before the steps that look at edges: relabel, push, slide and find_exits.
  HWY_INLINE void enter_row(const Network<Flow>& network, Index row) {
    to_span_ = plane_pitch_ + (network.span_row(row) - row) * pitch_;
  }

  // Whether a pixel below the horizon has an excess.
  HWY_INLINE bool active(Index at) const {
    return !hn::AllFalse(
        d, hn::And(load(excess_ + at) > zero(), load(height_ + at) < hn::Set(d, horizon_)));
  }

  // Of the pixels below the horizon.
  HWY_INLINE Flow highest(Index at) const {
    const Vec own = load(height_ + at);
    return hn::GetLane(hn::MaxOfLanes(d, hn::IfThenElseZero(own < hn::Set(d, horizon_), own)));
  }

  // A volume's slices do not fit in the cache, and a sweep's order defeats the hardware's guess.
  // These fetch what the same segment will need a few rows on.
  HWY_INLINE void prefetch_heights(Index at, bool forwards) const {
    prefetch(height_ + at, forwards, -1, 1);
  }
  HWY_INLINE void prefetch_flows(Index at, bool forwards) const {
    prefetch(excess_ + at, forwards, -1, 1);
    for (int k = 0; k < edges; ++k) prefetch(room_plane(k) + at, forwards, -stencil(edges)[k].z, 0);
  }

  // Puts each pixel but the deficits one above the lowest that it has room to.
  HWY_INLINE void relabel(Index at) const {
    Vec lowest[2] = {cut_off() - one(), cut_off() - one()};  // Two short chains.
#pragma GCC unroll 26
    for (int i = 0; i < directions; ++i) {
      lowest[i % 2] = min_where(room(at, i) > zero(), lowest[i % 2], load(height_ + at + step(i)));
    }
    const Vec height = hn::Min(lowest[0], lowest[1]) + one();
    hn::Store(hn::IfThenZeroElse(load(excess_ + at) < zero(), height), d, height_ + at);
  }

  // Pushes downhill in every direction. That of the sweep goes first, because flow that is pushed
  // that way moves again in the same sweep.
  template <bool forwards>
  HWY_INLINE void push(Index at) const {
    const Vec excess = load(excess_ + at);
    const Vec height = load(height_ + at);
    const Vec movable = hn::IfThenElseZero(height < hn::Set(d, horizon_), hn::Max(excess, zero()));
    Vec rest = movable;
    Vec rooms[directions];
    Vec sent[directions];
#pragma GCC unroll 26
    for (int turn = 0; turn < directions; ++turn) {
      const int i = direction_at(turn) ^ (forwards ? 0 : 1);
      rooms[i] = room(at, i);
      sent[i] = hn::IfThenElseZero(load(height_ + at + step(i)) < height, hn::Min(rest, rooms[i]));
      rest = rest - sent[i];
    }

    // Within the row, the stores are aligned, so that the next loads can be served from them.
    const Vec leftwards = shift<-1>(sent[1], room_ + at);
    hn::Store(rooms[0] - sent[0] + leftwards, d, room_ + at);
    const Vec received = shift<1>(sent[0], excess_ + at) + shift<-1>(sent[1], excess_ + at);
    hn::Store(excess - movable + rest + received, d, excess_ + at);
#pragma GCC unroll 12
    for (int k = 1; k < edges; ++k) {
      hn::Store(rooms[2 * k] - sent[2 * k], d, room_plane(k) + at);
      add(room_plane(k) + at - step(2 * k), sent[2 * k + 1]);
    }
#pragma GCC unroll 4
    for (int k = 1; k < edges; k += fan) {
      deliver<1>(&sent[2 * k], excess_ + at + step(2 * k));
      deliver<-1>(&sent[2 * k + 1], excess_ + at - step(2 * k));
    }
  }

  // Pushes downhill to the right (x is 1) or left (-1), through the whole segment at once.
  template <int x>
  HWY_INLINE void slide(Index at) const {
    const Vec height = load(height_ + at);
    const Mask downhill = hn::And(load(height_ + at + x) < height, height < hn::Set(d, horizon_));
    const Vec most = hn::IfThenElseZero(downhill, room(at, x > 0 ? 0 : 1));
    const Vec excess = load(excess_ + at);
    const Vec sent = pass_along<x>(d, hn::Min(hn::Max(excess, zero()), most), most);
    hn::Store(excess - sent + shift<x>(sent, excess_ + at), d, excess_ + at);
    add(room_ + at, x > 0 ? hn::Neg(sent) : shift<-1>(sent, room_ + at));
  }

  HWY_INLINE void find_exits(Index at, Exits& exits) const {
#pragma GCC unroll 26
    for (int i = 0; i < directions; ++i) exits[i] = bits(room(at, i) > zero());
  }

  struct Found {
    bool deficit;
    bool live;  // A pixel without one, which may yet prove to reach one.
  };

  // Puts deficits at height 0 and the rest on the horizon. A pixel that was cut off stays so.
  HWY_INLINE Found reset(Index at) const {
    const Mask deficit = load(excess_ + at) < zero();
    const Mask live = hn::AndNot(deficit, load(height_ + at) < cut_off());
    const Vec settled = hn::IfThenZeroElse(deficit, cut_off());
    hn::Store(hn::IfThenElse(live, hn::Set(d, horizon_), settled), d, height_ + at);
    return {!hn::AllFalse(d, deficit), !hn::AllFalse(d, live)};
  }

  // Lowers each pixel to one above the lowest that it has an exit to. Returns those that sank from
  // at least the height `above`.
  HWY_INLINE unsigned relax(Index at, const Exits& exits, Flow above) const {
    Vec lowest[2] = {cut_off(), cut_off()};
#pragma GCC unroll 26
    for (int i = 0; i < directions; ++i) {
      lowest[i % 2] = min_where(lanes_of(d, exits[i]), lowest[i % 2], load(height_ + at + step(i)));
    }
    const Vec before = load(height_ + at);
    const Vec near = hn::Min(hn::Min(lowest[0], lowest[1]) + one(), before);
    const Vec height = hn::Min(relax_along<1>(d, near, exits[0] & ((1U << (lanes - 1)) - 1)),
                               relax_along<-1>(d, near, exits[1] & ~1U));
    hn::Store(height, d, height_ + at);
    return bits(hn::AndNot(before < hn::Set(d, above), height < before));
  }

 private:
  static HWY_INLINE Vec zero() { return hn::Zero(d); }
  static HWY_INLINE Vec one() { return hn::Set(d, 1); }
  static HWY_INLINE Vec cut_off() { return hn::Set(d, Network<Flow>::cut_off); }
  static HWY_INLINE Mask first() { return hn::FirstN(d, 1); }
  static HWY_INLINE Mask last() { return hn::Not(hn::FirstN(d, lanes - 1)); }
  static HWY_INLINE Vec load(const Flow* from) { return hn::LoadU(d, from); }
  static HWY_INLINE void add(Flow* to, Vec more) { hn::StoreU(load(to) + more, d, to); }

  static HWY_INLINE unsigned bits(Mask of) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(d, of, bytes.data());
    return bytes[0] | bytes[1] << 8;
  }

  // Moves amounts one pixel along x. The one that leaves is added to the segment beside `segment`.
  template <int x>
  static HWY_INLINE Vec shift(Vec amounts, Flow* segment) {
    const Vec moved = rotate<-x>(d, amounts);
    const Mask wrapped = x > 0 ? first() : last();
    add(segment + Index{x} * lanes, hn::IfThenElseZero(wrapped, moved));
    return hn::IfThenZeroElse(wrapped, moved);
  }

  // Adds what was sent along a fan of steps (sign 1), or against it (-1), to the row it leads to.
  template <int sign>
  static HWY_INLINE void deliver(const Vec* sent, Flow* to) {
    Vec sum = sent[0];
    if constexpr (fan == 3) sum = sum + shift<sign>(sent[2], to) + shift<-sign>(sent[4], to);
    add(to, sum);
  }

  // The order of pushes in a forward sweep: into later rows, along the row, into earlier rows.
  static constexpr int direction_at(int turn) {
    if (turn < edges - 1) return 2 * (turn + 1);
    return turn == edges - 1 ? 0 : 2 * (turn - edges) + 1;
  }

  HWY_INLINE Index step(int direction) const {
    const Offset offset = stencil(edges)[direction / 2];
    const Index forwards = offset.x + offset.y * pitch_ + offset.z * slice_pitch_;
    return direction % 2 == 0 ? forwards : -forwards;
  }

  HWY_INLINE void prefetch(const Flow* at, bool forwards, int first_slice, int last_slice) const {
    if constexpr (stencil(edges).back().z != 0) {
      for (int z = first_slice; z <= last_slice; ++z)
        hwy::Prefetch(at + z * slice_pitch_ + (forwards ? 2 : -2) * pitch_);
    }
  }

  HWY_INLINE Flow* room_plane(int k) const { return room_ + plane_pitch_ * 2 * k; }

  HWY_INLINE Vec room(Index at, int direction) const {
    const Flow* along = room_plane(direction / 2) + at;
    if (direction % 2 == 0) return load(along);
    return load(along + to_span_ + step(direction)) - load(along + step(direction));
  }

  Flow* excess_;
  Flow* height_;
  Flow* room_;
  Index plane_pitch_;
  Index pitch_;
  Index slice_pitch_;
  Flow horizon_ = Network<Flow>::cut_off;
  Index to_span_ = 0;  // From an edge's room.
};

}  // namespace kerf::maxflow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
