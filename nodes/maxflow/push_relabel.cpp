#include "nodes/maxflow/push_relabel.h"

#include "nodes/maxflow/bands.h"
#include "nodes/maxflow/sweeper.h"
#include "nodes/maxflow/trickle.h"

namespace kerf::maxflow {
namespace {

// A round relabels, and then discharges for about as long.
class Rounds {
 public:
  Rounds(AnyNetwork& network, bool local, Context& context)
      : window_(window_of(network)),
        sweeper_(Sweeper::of(network, context)),
        bands_(window_, sweeper_->reach(), context),
        local_(local),
        context_(context) {}

  // Returns false if it stops early, at the first round that starts after `most_visits`.
  bool run(int rough_rounds, Index most_visits = std::numeric_limits<Index>::max()) {
    Scope scope = local_ ? Scope::excesses : Scope::all;
    // A deficit seldom needs distant excesses, yet all of them would set out for it. So the first
    // rounds have a horizon, which doubles.
    std::optional<int> horizon;
    if (!local_ || window_.z.size() > 1) horizon = nearest_horizon;
    for (Index round = 0, visits = 0; visits < most_visits; ++round) {
      const bool exact = round >= rough_rounds;
      const Index relaxed = relabel(scope, horizon, exact);
      // Heights go stale as deficits fill and edges saturate, fastest in the first rounds.
      const Index discharged = discharge(relaxed, std::min<Index>(round + 2, most_sweeps));
      if (discharged == 0 && !horizon) return true;
      visits += relaxed + discharged;
      // An excess may be trapped in a region larger than it has lately been through.
      scope = local_ && !horizon && !exact && round % 3 != 2 ? Scope::recent : Scope::all;
      const bool widens = horizon && *horizon < farthest_horizon && discharged > relaxed / 64;
      horizon = widens ? std::optional(2 * *horizon) : std::nullopt;
    }
    return false;
  }

 private:
  static constexpr int most_sweeps = 6;
  static constexpr int nearest_horizon = 4;
  static constexpr int farthest_horizon = 128;

  // Both return their visits.
  Index relabel(Scope scope, std::optional<int> horizon, bool exact) {
    sweeper_->reset(scope, horizon, context_);
    return bands_.run(
        most_sweeps, std::numeric_limits<Index>::max(),
        [&](Interval rows, bool forwards) { return sweeper_->relax(rows, forwards, exact); });
  }

  Index discharge(Index relaxed, int sweeps) {
    // A visit raises the greatest height by at most 1, so the cap keeps it below `cut_off`.
    const Index budget = std::min(1 + relaxed * sweeps / 7, Index{1} << 27);
    return bands_.run(sweeps, budget, [&](Interval rows, bool forwards) {
      return sweeper_->discharge(rows, forwards);
    });
  }

  Window window_;
  std::unique_ptr<Sweeper> sweeper_;
  Bands bands_;
  bool local_;
  Context& context_;
};

}  // namespace

void push_relabel(AnyNetwork& network, Context& context, const Schedule& schedule) {
  const Index patience = schedule.patience * window_of(network).size();
  if (patience > 0 && Rounds(network, false, context).run(schedule.rough_rounds, patience)) return;
  if (!follow_trickle(network, context)) Rounds(network, false, context).run(schedule.rough_rounds);
}

void push_relabel_locally(AnyNetwork& network, Context& context) {
  Rounds(network, true, context).run(Schedule().rough_rounds);
}

}  // namespace kerf::maxflow
