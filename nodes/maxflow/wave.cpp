#include "nodes/maxflow/wave.h"

#include <cmath>
#include <optional>

#include "nodes/maxflow/pixel_arcs.h"

namespace kerf::maxflow {
namespace {

template <class Flow, int edges>
class Wave {
 public:
  Wave(const Network<Flow>& network, const PixelArcs<Flow, edges>& graph, Context& context)
      : graph_(graph),
        excess_(network.excess(), network.rows() * network.pitch()),
        height_(network.height()),
        found_(network.window().size(), context),
        context_(context) {}

  bool run() {
    Flow least = -2;
    Flow most = 2;
    for (const Flow excess : excess_) {
      least = std::min(least, excess);
      most = std::max(most, excess);
    }
    // The nearest excesses mostly fill a narrow place, so the others wait for a second wave.
    find_levels(least / 2, std::max<Flow>(most, -least) / 2);
    for (int wave = 0; wave < 2 && send(); ++wave) {
      if (!find_levels(-1, std::nullopt)) return true;
    }
    std::fill_n(height_, excess_.size(), 0);
    return false;
  }

 private:
  static constexpr Flow cut_off = Network<Flow>::cut_off;
  static constexpr int arcs = 2 * edges;
  static constexpr Index visits_a_pixel = 32;

  // The search from an excess came to `pixel` by that arc of the visit `from`.
  struct Visit {
    Index pixel;
    Index from;
    int arc;
  };

  // Leaves a preflow, which is mostly a maximum one. Gives up, and returns false, once the searches
  // have been too long on average.
  bool send() {
    credit_ += arcs * count_;
    for (Index i = count_; i-- > 0;) {
      if (i % 4096 == 0) context_.stop_if_cancelled();
      const Index v = found_[i];
      credit_ += visits_a_pixel * arcs;
      while (excess_[v] > 0 && height_[v] < cut_off) {
        if (credit_ < 0) return false;
        // The pixels of a search that runs out keep their marks, for no other would do better.
        if (!send_down(v)) break;
        for (const Visit& visit : visits_) {
          height_[visit.pixel] -= cut_off;
          credit_ -= arcs;
        }
      }
    }
    return true;
  }

  // Sets each height to 1 plus the distance to an excess of at most `root`, or to `cut_off`. It
  // ends with the level at which it has passed a net excess above `goal`, and gives all the rest
  // the next height. Returns whether any pixel with a height has an excess.
  bool find_levels(Flow root, std::optional<Flow> goal) {
    Index* const found = found_.data();
    Index count = 0;
    for (Index v = 0; v < std::ssize(excess_); ++v) {
      height_[v] = excess_[v] <= root;
      if (excess_[v] <= root) found[count++] = v;
    }
    double wanted = goal ? static_cast<double>(*goal) : INFINITY;
    Flow last = cut_off - 1;
    for (Index next = 0; next < count && height_[found[next]] < last; ++next) {
      if (next % 65536 == 0) context_.stop_if_cancelled();
      const Index v = found[next];
      const Flow above = height_[v] + 1;
#pragma GCC unroll 8
      for (int a = 0; a < arcs; ++a) {
        const Index from = graph_.head(v, a);
        if (height_[from] > 0 || graph_.room_back(v, a) == 0) continue;
        wanted -= static_cast<double>(excess_[from]);
        if (wanted < 0) last = above;
        height_[from] = above;
        found[count++] = from;
      }
    }
    count_ = count;
    int reached = 0;
    for (Index v = 0; v < std::ssize(excess_); ++v) {
      reached |= (height_[v] > 0) & (excess_[v] > 0);
      height_[v] = height_[v] > 0 ? height_[v] : last + 1;
    }
    return reached != 0;
  }

  // Searches from an excess, and sends it to the lower levels and the deficits that it meets.
  // Returns true when the excess is gone or the search is out of date, and false if it runs out of
  // pixels first. It marks those that it visits by adding `cut_off` to their heights.
  bool send_down(Index start) {
    const Flow level = height_[start];
    height_[start] += cut_off;
    visits_.clear();
    visits_.push_back({start, 0, 0});
    // Beyond the levels may lie the whole picture, which is left to the next wave.
    for (Index next = 0; next < std::min(std::ssize(visits_), 2 * count_); ++next) {
      const Index v = visits_[next].pixel;
#pragma GCC unroll 8
      for (int a = 0; a < arcs; ++a) {
        const Index to = graph_.head(v, a);
        if (height_[to] >= cut_off) continue;
        const Flow room = graph_.room(v, a);
        if (room == 0) continue;
        const bool lower = height_[to] < level;
        if (lower || excess_[to] < 0) {
          // Any but a lower pixel may have had its turn, and so must not be left with an excess.
          const Flow sent = bring(next, lower ? room : std::min<Flow>(room, -excess_[to]));
          graph_.carry(v, a, sent);
          excess_[to] += sent;
          if (sent < room || excess_[start] == 0 || credit_ < 0) return true;
        } else {
          height_[to] += cut_off;
          visits_.push_back({to, next, a});
        }
      }
    }
    return false;
  }

  // Takes as much as it can, up to `most`, from the search's start to that visit's pixel.
  Flow bring(Index visit, Flow most) {
    const auto for_path = [&](const auto& body) {
      for (Index i = visit; i != 0; i = visits_[i].from) {
        body(visits_[visits_[i].from].pixel, visits_[i].arc);
      }
    };
    Flow& excess = excess_[visits_[0].pixel];
    Flow amount = std::min(most, excess);
    for_path([&](Index v, int a) { amount = std::min(amount, graph_.room(v, a)); });
    for_path([&](Index v, int a) {
      graph_.carry(v, a, amount);
      --credit_;
    });
    excess -= amount;
    return amount;
  }

  PixelArcs<Flow, edges> graph_;
  std::span<Flow> excess_;
  Flow* height_;
  Buffer<Index> found_;  // The first `count_` are the pixels of the levels, lowest first.
  Index count_ = 0;
  Index credit_ = 0;  // How many more arcs the searches may look at.
  std::vector<Visit> visits_;
  Context& context_;
};

}  // namespace

bool send_wave(AnyNetwork& network, Context& context) {
  return with_arcs(network,
                   [&](const auto& of, const auto& arcs) { return Wave(of, arcs, context).run(); });
}

}  // namespace kerf::maxflow
