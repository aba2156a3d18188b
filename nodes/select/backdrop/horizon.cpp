#include "nodes/select/backdrop/horizon.h"

#include <algorithm>
#include <numeric>

namespace kerf::select {
namespace {

using Profile = std::vector<float>;  // A number for each row.

// In several sums at once, which the compiler may then put into vectors.
float profile_dot(const Profile& a, const Profile& b) {
  std::array<float, 16> sums{};
  std::size_t y = 0;
  for (; y + sums.size() <= a.size(); y += sums.size()) {
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += a[y + i] * b[y + i];
  }
  const float most = y > 0 ? std::reduce(sums.begin(), sums.end()) : 0;
  return std::inner_product(a.begin() + y, a.end(), b.begin() + y, most);
}

// Takes from a profile the parabola that fits it best.
class Detrend {
 public:
  explicit Detrend(Index size) {
    for (int power = 0; power < 3; ++power) {
      Profile term(size, 1);
      for (Index y = 0; y < size; ++y) {
        for (int i = 0; i < power; ++i) term[y] *= static_cast<float>(2 * y - size) / size;
      }
      (*this)(term);
      const float norm = std::sqrt(profile_dot(term, term));
      for (float& number : term) number /= norm;
      terms_.push_back(term);
    }
  }

  void operator()(Profile& profile) const {
    for (const Profile& term : terms_) {
      const float share = profile_dot(profile, term);
      for (std::size_t y = 0; y < term.size(); ++y) profile[y] -= share * term[y];
    }
  }

 private:
  std::vector<Profile> terms_;  // Orthonormal.
};

struct BorderSide {
  BorderSide(const Features& colors, Index left, Index width, const Detrend& detrend) {
    for (int c = 0; c < colors.channels(); ++c) {
      Profile& means = channels.emplace_back(colors.grid().height());
      for (Index y = 0; y < std::ssize(means); ++y) {
        const float* first = colors.row(y, c) + left;
        means[y] = std::accumulate(first, first + width, 0.0F) / static_cast<float>(width);
      }
      detrend(means);
      unexplained += profile_dot(means, means);
    }
  }

  std::vector<Profile> channels;
  float unexplained = 0;  // The sum of squares.
};

// A step at one row, on both sides.
struct TriedStep {
  float y;
  float norm;                                // That of the step without its trend.
  std::array<std::vector<float>, 2> shares;  // Of that step at norm 1, in each channel.
};

std::vector<TriedStep> tried_steps(const std::array<BorderSide, 2>& sides, float softness,
                                   const Detrend& detrend) {
  const Index height = std::ssize(sides[0].channels[0]);
  Profile shape(2 * height);
  for (Index i = 0; i < 2 * height; ++i) {
    shape[i] = Horizon{static_cast<float>(height) - 0.5F, 0, softness}.below(0, i);
  }
  std::vector<TriedStep> steps;
  Profile step(height);
  for (Index y = height / 20; y < height - height / 20; y += 1 + static_cast<Index>(softness / 4)) {
    std::copy_n(shape.begin() + height - y, height, step.begin());
    detrend(step);
    TriedStep& tried = steps.emplace_back();
    tried.y = static_cast<float>(y) - 0.5F;
    tried.norm = std::sqrt(profile_dot(step, step));
    for (int side = 0; side < 2; ++side) {
      for (const Profile& channel : sides[side].channels) {
        tried.shares[side].push_back(profile_dot(channel, step) / tried.norm);
      }
    }
  }
  return steps;
}

}  // namespace

std::optional<Horizon> find_horizon(const Features& colors) {
  const Index width = colors.grid().width();
  const Index height = colors.grid().height();
  if (std::min(width, height) < 32 || height > 8 * width) return {};
  const Index strip = std::min<Index>(6, width / 16);
  const Detrend detrend(height);
  const std::array sides{BorderSide(colors, 0, strip, detrend),
                         BorderSide(colors, width - strip, strip, detrend)};
  const float calmer = std::min(sides[0].unexplained, sides[1].unexplained);
  if (calmer < 0.5F * static_cast<float>(height * colors.channels())) return {};

  const auto span = static_cast<float>(width - strip);
  std::optional<Horizon> best;
  // It has to explain most of what the parabola leaves on the calmer side.
  float best_score = 0.6F * calmer;
  for (float softness = 0.7F; softness < static_cast<float>(height) / 12; softness *= 1.6F) {
    const std::vector<TriedStep> steps = tried_steps(sides, softness, detrend);
    for (const TriedStep& left : steps) {
      if (profile_dot(left.shares[0], left.shares[0]) < 0.3F * calmer) continue;
      for (const TriedStep& right : steps) {
        if (std::abs(right.y - left.y) > 0.15F * span) continue;
        const float score = std::inner_product(left.shares[0].begin(), left.shares[0].end(),
                                               right.shares[1].begin(), 0.0F);
        if (score <= best_score) continue;
        best_score = score;
        const float slope = (right.y - left.y) / span;
        best = Horizon{left.y - slope * static_cast<float>(strip - 1) / 2, slope, softness};
      }
    }
  }
  return best;
}

}  // namespace kerf::select
