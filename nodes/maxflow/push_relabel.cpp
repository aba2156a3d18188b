#include "nodes/maxflow/push_relabel.h"

#include <cmath>

#include "nodes/maxflow/bands.h"
#include "nodes/maxflow/corridors.h"
#include "nodes/maxflow/sweeper.h"
#include "nodes/maxflow/wave.h"

namespace kerf::maxflow {
namespace {

constexpr Index unlimited = Index{1} << 56;

// A round relabels, and then discharges for about as long.
class Rounds {
 public:
  Rounds(AnyNetwork& network, bool local, Context& context)
      : network_(network),
        window_(window_of(network)),
        sweeper_(Sweeper::of(network, context)),
        bands_(window_, sweeper_->reach(), context),
        local_(local),
        context_(context) {}

  // Returns false if it breaks off at a path of more than `too_far` steps.
  bool run(int rough_rounds, Index too_far = unlimited) {
    Scope scope = local_ ? Scope::excesses : Scope::all;
    // A deficit seldom needs distant excesses, yet all of them would set out for it. So the first
    // rounds have a horizon, which doubles.
    std::optional<int> horizon;
    // Within it, flow has too short a way to slide, except in corridors, where it cannot spread.
    const bool thin = !local_ && is_mostly_corridors(network_);
    if (!local_ || window_.z.size() > 1) horizon = thin ? 4 * nearest_horizon : nearest_horizon;
    Index visits = 0;
    for (int round = 0;; ++round) {
      const bool exact = round >= rough_rounds;
      // Paths lengthen as deficits fill, but by then the sweeps have done most of the work.
      const bool late = visits > window_.size();
      const Index relaxed =
          relabel({scope, horizon, exact, late ? 8 * too_far : too_far, thin || !horizon});
      if (sweeper_->went_too_far()) return false;
      // Heights go stale as deficits fill and edges saturate, fastest in the first rounds.
      const Index discharged =
          discharge(relaxed, horizon ? most_sweeps : std::min(round + 2, most_sweeps));
      if (discharged == 0 && !horizon) return true;
      visits += relaxed + discharged;
      // Work that is dying down costs less than a list of the edges would.
      const bool drags =
          round >= 3 && 4 * discharged > 3 * relaxed && 16 * discharged > window_.size();
      if (drags && !local_ && is_mostly_corridors(network_)) {
        cut_as_list(network_, context_);
        return true;
      }
      // An excess may be trapped in a region larger than it has lately been through.
      scope = local_ && !horizon && !exact && round % 3 != 2 ? Scope::recent : Scope::all;
      const bool widens = horizon && *horizon < farthest_horizon && discharged > relaxed / 64;
      horizon = widens ? std::optional(2 * *horizon) : std::nullopt;
    }
  }

 private:
  static constexpr int most_sweeps = 6;
  static constexpr int nearest_horizon = 4;
  static constexpr int farthest_horizon = 128;

  // Both return their visits.
  Index relabel(const Relabelling& relabelling) {
    sweeper_->reset(relabelling, context_);
    return bands_.run(most_sweeps, unlimited, [&](Interval rows, bool forwards) {
      return sweeper_->relax(rows, forwards);
    });
  }

  Index discharge(Index relaxed, int sweeps) {
    // A visit raises the greatest height by at most 1, so the cap keeps it below `cut_off`.
    const Index budget = std::min(1 + relaxed * sweeps / 7, Index{1} << 27);
    return bands_.run(sweeps, budget, [&](Interval rows, bool forwards) {
      return sweeper_->discharge(rows, forwards);
    });
  }

  AnyNetwork& network_;
  Window window_;
  std::unique_ptr<Sweeper> sweeper_;
  Bands bands_;
  bool local_;
  Context& context_;
};

// A path of more steps must wind, or run along a strip.
Index longest_open_path(const Window& window) {
  const Index around = 2 * (window.x.size() + window.y.size() + window.z.size());
  const auto in_strip = static_cast<Index>(std::pow(window.size(), 2.0 / 3) / 2);
  return std::max<Index>(std::min(around, in_strip), 128);
}

}  // namespace

void push_relabel(AnyNetwork& network, Context& context, int rough_rounds) {
  const Index too_far = longest_open_path(window_of(network));
  if (Rounds(network, false, context).run(rough_rounds, too_far)) return;
  if (!send_wave(network, context)) Rounds(network, false, context).run(rough_rounds);
}

void push_relabel_locally(AnyNetwork& network, Context& context) {
  Rounds(network, true, context).run(usual_rough_rounds);
}

}  // namespace kerf::maxflow
