kerf: 1
about: >-
  Find the object in a volume by GrabCut's rounds on a smoothed copy. It is a stage of grabcut, whose
  other cues are weighed for photographs.
inputs:
  features: {type: features, about: A thumbnail.}
  fixed: {type: seeds, about: 1 on certain background and 2 on the certain object.}
  guess: {type: mask, about: What the first round learns from.}
  mask: {type: mask, about: 'The result for a picture, for which nothing runs.'}
nodes:
  rounds: {use: select.by_rank, like: $features, picture: 0, volume: 6}
  fit:
    repeat: $rounds
    carry:
      found: {first: $mask, next: $left}
      learned: {first: $guess, next: $left}
    nodes:
      calm: {use: features.smooth, image: $features, sigma: 1}
      sides: {use: mixture.gaussians, samples: $calm, labels: $learned, components: 5}
      fits: {use: energy.likelihood, samples: $calm, models: $sides, fixed: $fixed}
      faces: {use: energy.contrast_potts, features: $calm, gamma: 4, connectivity: 6}
      parted: {use: maxflow.min_cut, unary: $fits, pairwise: $faces}
      left: {use: select.unless_uniform, mask: $parted, fallback: $learned}
outputs:
  mask: {from: $fit.found, about: Set on the object.}
