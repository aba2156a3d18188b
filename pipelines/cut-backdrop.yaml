kerf: 1
about: Find the objects on a plain backdrop, with no hints, on a thumbnail. It is a stage of grabcut.
inputs:
  image: {type: image, about: The photograph.}
  max_pixels: {type: int, default: 200000, min: 1, about: The most that the thumbnail has.}
  white: {type: float, optional: true, min: 0, about: The stored number that means white.}
nodes:
  thumbnail: {use: features.thumbnail, image: $image, max_pixels: $max_pixels, white: $white}
  small: {use: select.in_focus, features: $thumbnail}
  studio: {use: select.backdrop, features: $small, image: $image}
  cut: {use: maxflow.min_cut, unary: $studio.unary, pairwise: $studio.pairwise}
  holes: {use: select.sort_shadows, mask: $cut, features: $small, backdrop: $studio.backdrop,
          edges: $studio.edges, noise: $studio.noise, unary: $studio.unary}
  whole: {use: select.false_holes, mask: $holes, edges: $studio.edges, unary: $studio.unary}
  solid: {use: select.shed_veils, mask: $whole, features: $small, backdrop: $studio.backdrop,
          edges: $studio.edges, noise: $studio.noise, unary: $studio.unary}
  clean: {use: refine.clean, mask: $solid, min_area: 20, min_hole_area: 12, min_hole_share: 0}

  # Colour leaves shadows and grey parts at even odds. The cut's verdict adds 4 nats either way.
  verdict: {use: basic.combine, a: $clean, op: subtract, b: 0.5}
  leaning: {use: energy.classifier, scores: $verdict, kind: logit}
  costs: {use: energy.add, a: $studio.unary, b: $leaning, weight: 8}
  probability: {use: energy.probability, unary: $costs}

  # 1 where the plainness is below 0.4, and else 0.
  busyness: {use: basic.subtract, a: 0.9, b: $studio.plainness}
  is_busy: {use: basic.round, value: $busyness}
  found:
    repeat: $is_busy
    carry:
      mask: {first: $clean, next: $guess.mask}
      probability: {first: $probability, next: $guess.probability}
    nodes: {guess: {use: cut-box, image: $image, white: $white}}
outputs:
  mask: {from: $found.mask, about: "Set on the objects, on a thumbnail's grid."}
  probability: {from: $found.probability, about: "The object's, on the same grid."}
  plainness: {from: $studio.plainness,
              about: "From 0 to 1: how much of the border a plain backdrop explains. Below 0.4, the
                      mask is that of cut-box."}
