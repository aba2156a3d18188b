kerf: 1
about: Make a classifier's probabilities into coherent labels, on the grid, on regions or densely.
inputs:
  probability:
    type: image
    about: >-
      A channel for each label, or one channel for label 1 of two. For logits of three axes
      without an image, axes=yxc or axes=cyx saves a guess.
  image: {type: image, optional: true, about: 'Given, boundaries are cheaper along its edges.'}
  method:
    type: text
    default: grid
    choices: [grid, regions, dense]
    about: >-
      Label each pixel, or each superpixel of the image or else of the probabilities, or each pixel
      in a fully connected CRF.
  kind: {type: text, default: probability, choices: [probability, logit],
         about: What the classifier gave.}
  gamma: {type: float, optional: true, min: 0, max: 1000000,
          about: 'What differing neighbours pay, in nats. Absent, 1.5, or 4 with an image.'}
  relations:
    type: array
    optional: true
    about: >-
      (L, L): the factor on gamma for each pair of labels, first indexed by the one above or to the
      left. inf keeps them from touching. Absent, it is 1 for all that differ. For dense, it
      is a finite factor on both kernels.
  floor: {type: float, default: 0.001, min: 0, max: 1,
          about: 'The least probability. At 0, a probability of 0 forbids its label.'}
  superpixels: {type: int, default: 3000, min: 1, about: How many regions to make.}
  solver: {type: text, default: auto, about: As for solve-mrf.,
           choices: [auto, min-cut, qpbo, expansion, swap, trws, bp, mean-field, icm, gibbs,
                     annealing]}
  iterations: {type: int, default: 5, min: 0, about: 'For dense, how often all pixels are updated.'}
  appearance: {type: float, default: 4, min: 0, max: 1000000,
               about: 'For dense with an image, the pull of near pixels of like colour, in nats.'}
  appearance_width: {type: float, optional: true, min: 2,
                     about: 'How near, as a sigma in pixels. Absent, 20, or more in a large image.'}
  color_width: {type: float, default: 10, min: 1,
                about: 'How alike, as a sigma where white is 255.'}
  smoothness: {type: float, default: 3, min: 0, max: 1000000,
               about: 'For dense, the pull of close neighbours of any colour, in nats.'}
  smoothness_width: {type: float, default: 3, min: 0, about: 'How close, as a sigma in pixels.'}
  spacing: {type: array, optional: true, about: 'The size of a pixel along x, y and z.'}
  white: {type: float, optional: true, min: 0, about: The number that means white in the image.}
nodes:
  channels: {use: energy.label_axis, scores: $probability, like: $image}
  scores: {use: basic.spacing, field: $channels, spacing: $spacing}
  costs: {use: energy.classifier, scores: $scores, kind: $kind, floor: $floor}
  neighbours: {use: select.by_rank, like: $scores, picture: 8, volume: 6}
  guide:
    choose: $image
    cases:
      given:
        nodes:
          spaced: {use: basic.spacing, field: $image, spacing: $spacing}
          color: {use: features.color, image: $spaced, space: rgb, white: $white}
          weight: {choose: $gamma, cases: {given: $gamma, absent: 4}}
          least: {use: basic.multiply, a: $weight, b: 0.1}
          edges: {use: energy.contrast_potts, features: $color, gamma: $weight, k1: $least,
                  connectivity: $neighbours}
        outputs: {edges: $edges, features: $color, backdrop: $spaced}
      absent:
        nodes:
          weight: {choose: $gamma, cases: {given: $gamma, absent: 1.5}}
          edges: {use: energy.potts, like: $scores, gamma: $weight, connectivity: $neighbours}
          blurred: {use: features.smooth, image: $scores, sigma: 2}
        outputs: {edges: $edges, features: $blurred, backdrop: $scores}
  edges: {use: energy.label_costs, pairwise: $guide.edges, costs: $relations}
  pixels: {use: inference.solve, unary: $costs, pairwise: $edges, solver: $solver}
  dense:
    choose: $image
    cases:
      given: {use: inference.dense_crf, features: $guide.features, appearance: $appearance,
              appearance_width: $appearance_width, color_width: $color_width,
              <<: &either {unary: $costs, iterations: $iterations, relations: $relations,
                           smoothness: $smoothness, smoothness_width: $smoothness_width}}
      absent: {use: inference.dense_crf, <<: *either}
  marginals: {choose: $method, cases: {dense: $dense.probability, otherwise: $pixels.marginals}}
  smooth:
    choose: $method
    cases:
      grid: $pixels
      dense: $dense
      regions:
        nodes:
          cells: {use: regions.superpixels, features: $guide.features, count: $superpixels}
          graph: {use: energy.pool, unary: $costs, pairwise: $edges, regions: $cells}
          best: {use: inference.solve, unary: $graph.unary, pairwise: $graph.pairwise,
                 solver: $solver}
          spread: {use: energy.unpool, regions: $cells, labels: $best}
        outputs: {labels: $spread}
  overlay: {use: refine.boundaries, image: $guide.backdrop, labels: $smooth.labels}
  picture: {use: refine.label_colors, labels: $smooth.labels, first: 0}
outputs:
  labels: {from: $smooth.labels, about: 'The number of a channel at every pixel, from 0.'}
  overlay: {from: $overlay, about: 'The boundaries, over the image or else the probabilities.'}
  picture: {from: $picture, about: Each label in a colour of its own.}
  probability:
    from: $marginals
    on_request: true
    about: That of each label, by mean field if dense, and else by belief propagation on the grid.
