// The pixels near a boundary between labels, and what their surroundings say of them.
#pragma once

#include <kerf/energy.h>
#include <kerf/labels.h>
#include <kerf/strips.h>

namespace kerf::select {

// Where a pixel looks: `reach` away along each axis and diagonal, and then twice as far.
class Probes {
 public:
  Probes(const Grid& grid, Offset reach);

  std::span<const Offset> all() const { return offsets_; }
  std::span<const Offset> inner() const { return all().first(offsets_.size() / 2); }

 private:
  std::vector<Offset> offsets_;
};

// A pixel's rival is the first other label that its inner probes meet. Where there is none, or
// where the pixel is fixed, it is the pixel's own. Returns how many have another.
Index find_rivals(const Labels& labels, const Seeds* fixed, const Probes& probes, Strip strip,
                  Labels& rivals);

// For each pixel that has a rival: log(own / rival), where each is the mean over the probes of that
// label of  (1 + rate |f_p - f_probe|^2)^-2.  A pixel that meets no other of its label is its own
// sample.
void weigh_rivals(const Planes<float>& features, const Labels& labels, const Labels& rivals,
                  const Probes& probes, Strip strip, float rate, StripBuffer<float>& odds);

}  // namespace kerf::select
