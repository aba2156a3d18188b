// What regions look like, in units of how much neighbours differ in this very picture. Shading
// changes lightness all over an object, so that counts for little, and a faint change of hue for
// much. The graph's means are two slopes, a fine and a broad one, and then the colour: L*a*b* if it
// has three channels.
#pragma once

#include "nodes/saliency/cues.h"

namespace kerf::saliency {

struct Looks {
  Features color;      // L*, a*, b* and the two ratios a* / L* and b* / L*, whitened.
  Features roughness;  // log(1 + slope), whitened.
  Features slopes;     // log(1 + slope), less its mean over the picture.
};

Looks looks_of(const RegionGraph& graph, Context& context);

// For each region, the logarithm of its perimeter over the root of its area, and at least 0.
// Superpixels are ragged in a texture.
Features raggedness(const RegionGraph& graph, Context& context);

// For each boundary, the logarithms of: the distances in L*a*b*, in `color` and in `roughness`; the
// squared Hellinger distance of the histograms; its merge height; and each of the graph's cues.
Features boundary_cues(const RegionGraph& graph, const Looks& looks,
                       std::span<const double> heights, Context& context);

// Throws unless the graph has colours, and there is a height of at least 0 for each boundary.
void require_colors_and_heights(const RegionGraph& graph, std::span<const double> heights);

// The distance in L*a*b* across a boundary.
double color_step(const RegionGraph& graph, Index boundary);

}  // namespace kerf::saliency
