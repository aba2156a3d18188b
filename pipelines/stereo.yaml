kerf: 1
about: Find how far each pixel of a rectified stereo pair's left picture has moved in the right one.
inputs:
  left: {type: image, about: The left picture.}
  right: {type: image, about: "The right picture, in which near things lie farther left."}
  disparities: {type: int, min: 1, max: 4096, about: "How many to try, from 0 on."}
  gamma: {type: float, default: 0.125, min: 0, max: 1000, about: Higher gives fewer steps in depth.}
  solver:
    type: text
    default: trws
    choices: [auto, expansion, swap, trws, bp, mean-field, icm, gibbs, annealing]
    about: The method that minimises each picture's energy.
  iterations: {type: int, default: 3, min: 1, about: "The most sweeps, or cycles over all labels."}
  detail: {type: int, default: 33554432, min: 1,
           about: "A pair with more pixels times disparities is solved smaller, and then refined."}
  white: {type: float, optional: true, min: 0, about: The stored number that means white.}
nodes:
  full: {use: stereo.pair_colors, left: $left, right: $right, white: $white}
  pair: {use: stereo.shrink, left: $full.left, right: $full.right, disparities: $disparities,
         detail: $detail}
  floor: {use: basic.multiply, a: $gamma, b: 0.05}
  views:
    each: {view: ["left", "right"], colors: [$pair.left, $pair.right]}
    nodes:
      guide: {use: features.smooth, image: $colors, sigma: 0.6}
      raw: {use: stereo.matching, left: $pair.left, right: $pair.right,
            disparities: $pair.disparities, view: $view}
      costs: {use: stereo.aggregate, unary: $raw, guide: $guide, spatial: 5, range: 20}
      edges: {use: energy.contrast_potts, features: $guide, gamma: $gamma, k1: $floor, connectivity: 4}
      steps: {use: energy.truncated, pairwise: $edges, like: $costs, cap: 3}
      solve: {use: inference.solve, unary: $costs, pairwise: $steps, solver: $solver,
              iterations: $iterations}
  of_left: {use: basic.item, items: $views.solve, index: 0}
  of_right: {use: basic.item, items: $views.solve, index: 1}
  checked: {use: stereo.cross_check, left: $of_left, right: $of_right}
  distances: {use: stereo.label_distance, labels: $checked, count: $pair.disparities,
              doubtful: $checked.occluded}
  guide: {use: features.smooth, image: $pair.left, sigma: 0.6}
  averages: {use: stereo.aggregate, unary: $distances, guide: $guide, spatial: 10, range: 20}
  median: {use: inference.solve, unary: $averages}
  fine: {use: stereo.enlarge, left: $full.left, right: $full.right, disparities: $disparities,
         disparity: $median.labels, occluded: $checked.occluded}
  gray: {use: basic.channel, image: $fine, index: 0}
  picture: {use: refine.picture, field: $gray}
outputs:
  disparity: {from: $fine.disparity, about: "In whole pixels: the left pixel x is the right pixel x - d."}
  occluded: {from: $fine.occluded, about: "Set where the two pictures disagreed, and it is a guess."}
  picture: {from: $picture, about: From black for the farthest to white for the nearest.}
