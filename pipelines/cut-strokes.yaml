kerf: 1
about: Find the object roughly, on a thumbnail, from strokes or a trimap alone.
inputs:
  image: {type: image, about: The photograph.}
  strokes: {type: strokes, optional: true, about: Green on the object and red on the background.}
  trimap: {type: trimap, optional: true, about: White on the object and black on the background.}
  gamma: {type: float, default: 20, min: 0, about: Higher gives a smoother outline.}
  white: {type: float, optional: true, min: 0, about: The stored number that means white.}
nodes:
  hints: {use: select.hints, like: $image, strokes: $strokes, trimap: $trimap, transparent: true}

  # Where in the whole picture the object is.
  all: {use: features.thumbnail, image: $image, max_pixels: 24000, space: lab, white: $white}
  all_marks: {use: select.shrink, seeds: $hints.fixed, like: $all}
  cues: {use: cut-strokes-cues, features: $all, seeds: $all_marks}
  tied: {use: energy.constrain, unary: $cues.unary, fixed: $cues.seeds}
  likely: {use: energy.probability, unary: $tied}
  possible: {use: basic.where, a: $likely, op: gt, b: 0.3}
  found: {use: refine.clean, mask: $possible, fixed: $cues.seeds, min_share: 1}
  around: {use: select.box_around, mask: $found, margin: 0.2, padding: 4}

  # A closer look, with colours that are learned from all of that and not from the marks alone.
  near: {use: features.thumbnail, image: $image, box: $around, cover: $hints.fixed,
         max_pixels: 65536, space: lab, white: $white}
  seen: {use: cut-strokes-look, features: $near}
  marks: {use: select.shrink, seeds: $hints.fixed, like: $near}
  guesses: {use: select.shrink, seeds: $cues.seeds, like: $near}
  far_costs: {use: basic.combine, a: $cues.unary, op: multiply, b: 1}
  near_costs: {use: features.resample, image: $far_costs, like: $near}
  prior: {use: basic.unary, costs: [$near_costs]}
  sources: {use: select.mark_border, seeds: $guesses, unary: $prior}
  words: {use: clustering.kmeans, samples: $seen.look, k: 48, iterations: 2}
  colors: {use: energy.local_histogram, words: $words, belief: $prior}
  local: {use: energy.local_histogram, words: $words, belief: $prior, sigma: 20}
  spread: {use: energy.diffuse, unary: $colors, pairwise: $seen.walls, strength: 100}
  crossed: {use: energy.crossing, unary: $local, seeds: $sources}

  # The more of a side is marked, the less of it is left to find.
  painted:
    each: {seed: [2, 1]}
    nodes:
      side: {use: basic.label, labels: $marks, label: $seed}
      share: {use: basic.reduce, values: $side, op: mean}
      padded: {use: basic.add, a: $share, b: 0.005}
  unpainted: {use: energy.prior, like: $marks, shares: $painted}

  sum:
    use: energy.weigh
    terms: [$prior, $spread, $local, $crossed, $unpainted]
    background: [0.38, 0.49, 0.14, -0.28, 0.4]
    object: [0.38, 0.37, 0.14, 0.89, 0.4]
    bias: -1
  costs: {use: energy.constrain, unary: $sum, fixed: $marks}
  weight: {use: basic.multiply, a: $gamma, b: 0.35}  # To the scale of the other stages.
  edges: {use: energy.relative_potts, features: $seen.color, gamma: $weight, sharpness: 2}
  cut: {use: maxflow.min_cut, unary: $costs, pairwise: $edges}
  likelier: {use: basic.where, a: $probability, op: gt, b: 0.5}
  solid: {use: cut-volume, features: $near, fixed: $marks, guess: $likelier, mask: $cut}
  mask: {use: refine.clean, mask: $solid, fixed: $marks, min_share: 1, min_hole_share: 0.002}
  probability: {use: energy.probability, unary: $costs}

  # A trimap without white marks much background and no object. It says about what a box says.
  highest: {use: basic.reduce, values: $all_marks, op: max}
  lacks_object: {use: basic.subtract, a: 2, b: $highest}
  covered: {use: basic.reduce, values: $all_marks, op: mean}
  much: {use: basic.add, a: $covered, b: 0.35}  # It rounds to 1 from 15 % of the picture on.
  both: {use: basic.multiply, a: $lacks_object, b: $much}
  is_boxed: {use: basic.round, value: $both}
  best:
    repeat: $is_boxed
    carry:
      mask: {first: $mask, next: $allowed}
      probability: {first: $probability, next: $boxed.probability}
    nodes:
      unknown: {use: basic.label, labels: $all_marks, label: 0}
      room: {use: select.box_around, mask: $unknown, padding: 1}
      boxed: {use: cut-box, image: $image, box: $room, gamma: $gamma, white: $white}
      limits: {use: select.shrink, seeds: $hints.fixed, like: $boxed.mask}
      open: {use: basic.label, labels: $limits, label: 0}
      allowed: {use: basic.and, a: $boxed.mask, b: $open}
outputs:
  mask: {from: $best.mask, about: 'Set on the object, on a thumbnail of the part around it.'}
  probability: {from: $best.probability, about: "The object's, on the same grid."}
