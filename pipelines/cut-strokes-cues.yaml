kerf: 1
about: >-
  Weigh up where the object is on a thumbnail, by the colours of the marks and by three kinds of
  distance from them.
inputs:
  features: {type: features, about: 'A thumbnail in L*a*b*.'}
  seeds: {type: seeds, about: 'On the same grid: 2 on the object and 1 on the background.'}
nodes:
  seen: {use: cut-strokes-look, features: $features}
  calm: {use: features.smooth, image: $seen.look, sigma: 0.8}
  marks: {use: select.complete, seeds: $seeds, features: $calm}

  # The border shows far more of the background than strokes do, unless the object reaches it.
  first_density: {use: energy.local_density, samples: $seen.look, seeds: $marks, unit: 57,
                  max_samples: 32}
  first_colors: {use: energy.floor, unary: $first_density, floors: [0.0001]}
  paths: {use: energy.geodesic, pairwise: $seen.edges, seeds: $marks, flat: 0.02}
  first_barriers: {use: energy.barrier, features: $calm, seeds: $marks}
  first: {use: energy.weigh, terms: [$first_colors, $paths, $first_barriers],
          background: [0.5, 1.2, 2.3], object: [0.5, 1.2, 2.3], bias: 1.1}
  framed: {use: select.mark_border, seeds: $marks, unary: $first}

  density: {use: energy.local_density, samples: $seen.look, seeds: $framed, unit: 57,
            max_samples: 128}
  colors: {use: energy.floor, unary: $density, floors: [0.0005, 0.001]}
  spread: {use: energy.diffuse, unary: $colors, pairwise: $seen.walls, strength: 400}
  barriers: {use: energy.barrier, features: $calm, seeds: $framed}
  # A colour that neither side shows is taken for the object's, for its marks show less of it.
  tolls: {use: energy.floor, unary: $density, floors: [0, 0.015]}
  crossed: {use: energy.crossing, unary: $tolls, seeds: $marks}
  even: {use: energy.prior, like: $marks, shares: [1, 1]}
  straight: {use: energy.crossing, unary: $even, seeds: $marks, flat: 0.5, iterations: 1}

  sum:
    use: energy.weigh
    terms: [$spread, $paths, $barriers, $crossed, $straight]
    background: [0.6, 1.4, 1.9, -1.8, 1.6]
    object: [0.6, 1.3, 1.75, 1.85, 0]
    bias: 0.5
outputs:
  unary: {from: $sum, about: 'The costs of the background and the object, in nats.'}
  seeds: {from: $marks, about: 'The marks, with a guess at a side that had none.'}
