kerf: 1
about: Cut an object out of a photograph by iterated graph cuts (Rother, Kolmogorov and Blake 2004).
inputs:
  image: {type: image, about: The photograph.}
  box: {type: box, optional: true, about: A box around the object.}
  strokes: {type: strokes, optional: true, about: Green on the object and red on the background.}
  trimap: {type: trimap, optional: true, about: White on the object and black on the background.}
  iterations: {type: int, default: 5, min: 1, about: How often to learn the colours and cut.}
  components: {type: int, default: 5, min: 1, max: 256, about: Gaussians in each colour model.}
  gamma: {type: float, default: 50, min: 0, about: Higher gives a smoother outline.}
  white: {type: float, optional: true, min: 0, about: The stored number that means white.}
nodes:
  color: {use: features.color, image: $image, space: rgb, white: $white}
  hints: {use: select.hints, like: $image, box: $box, strokes: $strokes, trimap: $trimap}
  # A voxel has 26 neighbours, and a part of a volume has far more boundary for its size.
  divisor: {use: select.by_rank, like: $color, picture: 1, volume: 80}
  weight: {use: basic.divide, a: $gamma, b: $divisor}
  edges: {use: energy.contrast_potts, features: $color, gamma: $weight, connectivity: 8}
  fit:
    repeat: $iterations
    carry:
      mask: {first: $hints.guess, next: $kept}
      models: {next: $colors}
    nodes:
      colors: {use: mixture.gaussians, samples: $color, labels: $mask, start: $models,
               components: $components}
      costs: {use: energy.likelihood, samples: $color, models: $colors, fixed: $hints.fixed}
      cut: {use: maxflow.min_cut, unary: $costs, pairwise: $edges}
      kept: {use: select.unless_uniform, mask: $cut, fallback: $mask}
  total: {use: energy.evaluate, unary: $fit.costs, pairwise: $edges, labels: $fit.mask}
  overlay: {use: refine.overlay, image: $image, mask: $fit.mask, white: $white}
  cutout: {use: refine.cutout, image: $image, mask: $fit.mask}
outputs:
  mask: {from: $fit.mask, about: Set on the object.}
  models: {from: $fit.models, about: The two colour models that apply-models takes.}
  energy: {from: $total, about: What the mask costs under those models.}
  overlay: {from: $overlay, about: The photograph with the object picked out.}
  cutout: {from: $cutout, about: The object on a transparent background.}
