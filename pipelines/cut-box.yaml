kerf: 1
about: Find the object in a box roughly, on a thumbnail. It is a stage of grabcut.
inputs:
  image: {type: image, about: The photograph.}
  box: {type: box, optional: true, about: 'A box around the object. Absent, the whole image.'}
  gamma: {type: float, default: 20, min: 0, about: Higher gives a smoother outline.}
  colors: {type: float, default: 0.3, min: 0,
           about: "How much a pixel's own colour counts against the odds of its superpixel."}
  white: {type: float, optional: true, min: 0, about: The stored number that means white.}
nodes:
  # On a tiny photograph, half the work is as accurate.
  pixels: {use: select.by_size, like: $image, small: 35000, large: 70000}
  tries: {use: select.by_size, like: $image, small: 2, large: 4}
  small: {use: features.thumbnail, image: $image, box: $box, margin: 0.1, max_pixels: $pixels,
          enlarge: true, white: $white}
  lab: {use: features.color, image: $small, space: lab}
  odds: {use: box-odds, features: $lab, box: $box, tries: $tries}

  guess: {use: basic.where, a: $odds, op: gt, b: 0}
  prior: {use: energy.classifier, scores: $odds, kind: logit}
  models: {use: mixture.gaussians, samples: $small, labels: $guess, components: 8}
  looks: {use: energy.likelihood, samples: $small, models: $models, fixed: $odds.fixed}
  costs: {use: energy.add, a: $prior, b: $looks, weight: $colors}
  # Light and shade change within an object more than hue does.
  color: {use: energy.weigh_channels, features: $lab, weights: [1, 2]}
  edges: {use: energy.relative_potts, features: $color, gamma: $gamma, sharpness: 2}
  cut: {use: maxflow.min_cut, unary: $costs, pairwise: $edges}
  kept: {use: select.unless_uniform, mask: $cut, fallback: $guess}
  inside: {use: basic.label, labels: $odds.fixed, label: 0}
  found: {use: cut-volume, features: $small, fixed: $odds.fixed, guess: $inside, mask: $kept}
  clean: {use: refine.clean, mask: $found, min_share: 0.1, min_hole_share: 0.003}
  probability: {use: energy.probability, unary: $costs}
outputs:
  mask: {from: $clean, about: "Set on the object, on the thumbnail's grid."}
  probability: {from: $probability, about: "The object's, on the same grid."}
