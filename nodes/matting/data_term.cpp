#include "nodes/matting/data_term.h"

#include "nodes/matting/sampling.h"

namespace kerf::matting {
namespace {

// A sum of  weight (alpha - target)^2.  For scale, a pixel's links to its neighbours sum to
// about 7.
struct Springs {
  void add(float strength, float target) {
    weight += strength;
    pull += strength * target;
  }

  float weight = 0;
  float pull = 0;
};

float squared(float value) { return value * value; }

// The share of a pixel that the mask behind a leaning trimap covers, with its steps smoothed.
float coverage(const Grays& trimap, Index x, Index y) {
  constexpr std::array taps{0.2F, 0.6F, 0.2F};
  const Rect near = Rect{x, y, x + 1, y + 1}.grown(1, trimap.grid());
  const std::array columns{near.left, x, near.right - 1};
  const std::array rows{near.top, y, near.bottom - 1};
  float sum = 0;
  for (int j = 0; j < 3; ++j) {
    for (int i = 0; i < 3; ++i) {
      sum += trimap.at(columns[i], rows[j]) > undecided ? taps[j] * taps[i] : 0;
    }
  }
  return sum;
}

// Where the two sides look alike, the colours are noise and the mask must hold.
void lean(const Grays& trimap, Index x, Index y, float overlap, float trust, Springs& springs) {
  const float alike = squared(overlap * overlap * overlap);
  const std::uint8_t gray = trimap.at(x, y);
  if (std::abs(gray - undecided) == firmly) {
    // Its samples lie a few pixels away, so they count for more.
    springs = {5 * springs.weight, 5 * springs.pull};
    springs.add(20 * alike + 0.05F * squared(1 - trust), coverage(trimap, x, y));
  } else {
    springs.add(alike + 0.005F * squared(1 - trust), gray > undecided ? 1 : 0);
  }
}

}  // namespace

void set_data_term(const Pass& pass, Cell cell, std::uint64_t bits, Rect area, Patch& patch) {
  const Samples object = pass.object.draw(cell, pass.colors);
  const Samples background = pass.background.draw(cell, pass.colors);
  const bool leans = pass.guess == Guess::leaning;
  const bool resumes = pass.guess == Guess::alpha;
  float* const planes = patch.plane(0);
  const Index plane = patch.plane_pitch();
  const auto pixel_at = [&](Index x, Index y) {
    return planes + (y - area.top) * patch.pitch() + (x - area.left);
  };

  constexpr float far = 64;  // Pixels. Well within it, being nearer to one side says little.
  const float nearness =
      (background.distance + far) / (object.distance + background.distance + 2 * far);
  Batch batch;
  for_pixels(cell, bits, [&](Index x, Index y) {
    const float* pixel = pixel_at(x, y);
    const float chance = leans ? chance_on(pass.trimap.at(x, y) > undecided) : nearness;
    batch.add({pixel[0], pixel[plane], pixel[2 * plane]},
              resumes ? 0.2F * chance + 0.8F * pixel[Patch::alpha * plane] : chance);
  });
  weigh_samples(object, background, batch);

  const float overlap = leans ? Contrast(object, background).overlap() : 0;
  int i = 0;
  for_pixels(cell, bits, [&](Index x, Index y) {
    float* pixel = pixel_at(x, y);
    Springs springs;
    springs.add((resumes ? 0.05F : 0.1F) * batch.trust[i] + 1e-4F, batch.alpha[i]);
    if (leans) lean(pass.trimap, x, y, overlap, batch.trust[i], springs);
    if (resumes) springs.add(0.003F, pixel[Patch::alpha * plane]);
    if (!resumes) pixel[Patch::alpha * plane] = springs.pull / springs.weight;
    pixel[Patch::weight * plane] = springs.weight;
    pixel[Patch::pull * plane] = springs.pull;
    ++i;
  });
}

}  // namespace kerf::matting
