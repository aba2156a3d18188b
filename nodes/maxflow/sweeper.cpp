#include "nodes/maxflow/sweeper.h"

#include <atomic>

#include "nodes/maxflow/segment_set.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/maxflow/sweeper.cpp"
#include <hwy/foreach_target.h>

#include "nodes/maxflow/segment_kernels.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::maxflow::HWY_NAMESPACE {

// The sweeps copy the kernels, so that their stores cannot alias its pointers.
template <class Flow, int edges>
class VectorSweeper final : public Sweeper {
  using Kernels = SegmentKernels<Flow, edges>;
  using Word = SegmentSet::Word;
  static constexpr Index lanes = Kernels::lanes;
  static constexpr Index word_bits = SegmentSet::word_bits;

 public:
  VectorSweeper(const Network<Flow>& network, Context& context)
      : network_(network),
        kernels_(network),
        segments_(network.pitch() / lanes),
        words_((segments_ + word_bits - 1) / word_bits),
        exits_(network.rows() * segments_, context),
        live_(network.rows(), words_, reach(), context),
        low_(network.rows(), words_, reach(), context),
        open_(network.rows(), words_, reach(), context),
        changed_(network.rows(), words_, reach(), context),
        to_relax_(network.rows(), words_, reach(), context),
        to_discharge_(network.rows(), words_, reach(), context) {
    for (Index row = 0; row < network.rows(); ++row) {
      for (Index word = 0; word < words_; ++word) {
        changed_.at(row, word) = low_.at(row, word) = existing(word);
      }
    }
  }

  // At a row's ends, a vector hangs over into the next row.
  Index reach() const override { return network_.reach() + 1; }

  void reset(const Relabelling& relabelling, Context& context) override {
    relabelling_ = relabelling;
    kernels_.set_horizon(relabelling.horizon ? *relabelling.horizon : Network<Flow>::cut_off);
    const auto reset_part = [&](Index begin, Index end) { reset_rows(begin, end); };
    context.parallel_for(network_.rows(), network_.window().row_grain(), reset_part);
    // Heights spread from the deficits, and from the segments that keep theirs.
    for (Index row = 0; row < network_.rows(); ++row) {
      for (Index word = 0; word < words_; ++word) {
        const Word from = low_.at(row, word) | (live_.at(row, word) & ~open_.at(row, word));
        add_around(to_relax_, row, word, from);
      }
    }
  }

  bool went_too_far() const override { return went_too_far_; }

  Index relax(Interval rows, bool forwards) override {
    if (went_too_far_) return 0;
    const Kernels kernels = kernels_;
    const typename Kernels::Exits* exits = exits_.data();
    const Flow above = relabelling_.exact ? 0 : kernels.horizon();
    Index visits = 0;
    Index last = -1;  // To have sunk. Where paths are long, one such sample a sweep shows it.
    for (Index n = 0; n < rows.size(); ++n) {
      const Index row = forwards ? rows.begin + n : rows.end - 1 - n;
      for (Index word = 0; word < words_; ++word) {
        if (to_relax_.at(row, word) == 0) continue;
        const Word due = std::exchange(to_relax_.at(row, word), 0) & open_.at(row, word);
        const Index first = row * segments_ + word * word_bits;
        Word anywhere = 0;
        Word at_left = 0;
        Word at_right = 0;
        for (const Word half : alternate) {
          for (Word rest = due & half; rest != 0; rest &= rest - 1) {
            const Index segment = first + std::countr_zero(rest);
            kernels.prefetch_heights(segment * lanes, forwards);
            const unsigned sank = kernels.relax(segment * lanes, exits[segment], above);
            anywhere |= lowest_if(rest, sank != 0);
            at_left |= lowest_if(rest, (sank & 1) != 0);
            at_right |= lowest_if(rest, sank >> (lanes - 1) != 0);
          }
        }
        if (anywhere != 0) last = first + std::countr_zero(anywhere);
        to_relax_.add(row, word, 0, at_left, at_right);
        add_other_rows(to_relax_, row, word, anywhere, at_left, at_right);
        visits += std::popcount(due);
      }
    }
    if (last >= 0 && kernels.highest(last * lanes) > relabelling_.too_far) went_too_far_ = true;
    return visits;
  }

  Index discharge(Interval rows, bool forwards) override {
    return forwards ? discharge<true>(rows) : discharge<false>(rows);
  }

 private:
  // Adjacent segments depend on each other's stores. Taking every second one lets them overlap.
  static constexpr std::array<Word, 2> alternate{0x5555555555555555, 0xAAAAAAAAAAAAAAAA};

  static HWY_INLINE Word lowest_if(Word bits, bool wanted) { return bits & -bits & -Word{wanted}; }

  static HWY_INLINE Word active_among(Word segments, const Kernels& kernels, Index first) {
    Word active = 0;
    for (Word rest = segments; rest != 0; rest &= rest - 1) {
      active |= lowest_if(rest, kernels.active((first + std::countr_zero(rest)) * lanes));
    }
    return active;
  }

  HWY_INLINE Word existing(Index word) const {
    return ~Word{0} >> std::max<Index>((word + 1) * word_bits - segments_, 0);
  }

  // Adds what the stencil reaches in other rows from these segments, and from these ends of them.
  HWY_INLINE void add_other_rows(SegmentSet& set, Index row, Index word, Word same, Word lefts,
                                 Word rights) const {
    if (Kernels::fan == 1) lefts = rights = 0;
    for (int k = 1; k < edges; k += Kernels::fan) {
      const Index step = network_.row_step(stencil(edges)[k]);
      set.add(row - step, word, same, lefts, rights);
      set.add(row + step, word, same, lefts, rights);
    }
  }

  HWY_INLINE void add_around(SegmentSet& set, Index row, Index word, Word segments) const {
    set.add(row, word, segments, segments, segments);
    add_other_rows(set, row, word, segments, segments, segments);
  }

  void reset_rows(Index begin, Index end) {
    const Scope scope = relabelling_.scope;
    Kernels kernels = kernels_;
    for (Index row = begin; row < end; ++row) {
      for (Index word = 0; word < words_; ++word) {
        const Index first = row * segments_ + word * word_bits;
        Word changed = std::exchange(changed_.at(row, word), 0) & existing(word);
        if (scope == Scope::excesses) changed = active_among(changed, kernels, first);
        const Word covered = scope == Scope::all ? changed | live_.at(row, word) : changed;
        Word live = 0;
        Word low = 0;
        for (Word rest = covered; rest != 0; rest &= rest - 1) {
          const auto found = kernels.reset((first + std::countr_zero(rest)) * lanes);
          live |= lowest_if(rest, found.live);
          low |= lowest_if(rest, found.deficit);
        }
        kernels.enter_row(network_, row);
        for (Word rest = changed & live; rest != 0; rest &= rest - 1) {
          const Index segment = first + std::countr_zero(rest);
          kernels.find_exits(segment * lanes, exits_[segment]);
        }
        live_.at(row, word) = (live_.at(row, word) & ~covered) | live;
        low_.at(row, word) = (low_.at(row, word) & ~covered) | low;
        open_.at(row, word) = to_discharge_.at(row, word) = live;
      }
    }
  }

  // Calls `step` with the place of each of these segments.
  template <class Step>
  static HWY_INLINE void each(Word segments, Index first, const Step& step) {
    for (const Word half : alternate) {
      for (Word rest = segments & half; rest != 0; rest &= rest - 1) {
        step((first + std::countr_zero(rest)) * lanes);
      }
    }
  }

  template <bool forwards>
  HWY_FLATTEN Index discharge(Interval rows) {
    const bool slides = relabelling_.slides;
    Kernels kernels = kernels_;
    Index visits = 0;
    for (Index n = 0; n < rows.size(); ++n) {
      const Index row = forwards ? rows.begin + n : rows.end - 1 - n;
      for (Index word = 0; word < words_; ++word) {
        if (to_discharge_.at(row, word) == 0) continue;
        const Word due = std::exchange(to_discharge_.at(row, word), 0) & existing(word);
        const Index first = row * segments_ + word * word_bits;
        const Word active = active_among(due, kernels, first);
        if (active == 0) continue;
        kernels.enter_row(network_, row);
        each(active, first, [&](Index at) HWY_ATTR {
          kernels.prefetch_heights(at, forwards);
          kernels.prefetch_flows(at, forwards);
          kernels.relabel(at);
        });
        if (slides) {
          each(active, first,
               [&](Index at) HWY_ATTR { kernels.template slide<forwards ? 1 : -1>(at); });
        }
        each(active, first, [&](Index at) HWY_ATTR { kernels.template push<forwards>(at); });
        add_around(to_discharge_, row, word, active);
        add_around(changed_, row, word, active);
        visits += std::popcount(active);
      }
    }
    return visits;
  }

  const Network<Flow>& network_;
  Relabelling relabelling_{};
  std::atomic<bool> went_too_far_{false};
  Kernels kernels_;
  Index segments_;  // In a row.
  Index words_;
  Buffer<typename Kernels::Exits> exits_;  // Of the live segments, at their last reset.
  SegmentSet live_;     // Had a pixel at its last reset that was neither a deficit nor cut off.
  SegmentSet low_;      // Had a deficit at its last reset, or has never been reset.
  SegmentSet open_;     // The live ones that the present relabelling covers.
  SegmentSet changed_;  // May have sent or received flow since the last reset.
  SegmentSet to_relax_;
  SegmentSet to_discharge_;
};

std::unique_ptr<Sweeper> make_sweeper(AnyNetwork& network, Context& context) {
  const auto make = [&]<class Flow>(const Network<Flow>& of) {
    return with_stencil(of.edges(), [&](auto edges) -> std::unique_ptr<Sweeper> {
      return std::make_unique<VectorSweeper<Flow, edges>>(of, context);
    });
  };
  return std::visit(make, network);
}

}  // namespace kerf::maxflow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::maxflow {

HWY_EXPORT(make_sweeper);

std::unique_ptr<Sweeper> Sweeper::of(AnyNetwork& network, Context& context) {
  return HWY_DYNAMIC_DISPATCH(make_sweeper)(network, context);
}

}  // namespace kerf::maxflow
#endif
