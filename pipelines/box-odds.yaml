kerf: 1
about: Weigh up the odds that each pixel of a thumbnail is the object in a box.
inputs:
  features: {type: features, about: 'A thumbnail of the box and its surroundings, in L*a*b*.'}
  box: {type: box, optional: true, about: 'In the pixels of the image. Absent, all of it.'}
  tries: {type: int, default: 4, min: 1, max: 4, about: How many sets of superpixels to average.}
nodes:
  words: {use: clustering.kmeans, samples: $features, k: 32, iterations: 4}
  edges: {use: edge-strength, features: $features}
  broad: {use: features.gradient, image: $features, sigma: 2}
  means: {use: features.stack, images: [$edges.slope, $broad, $features]}

  # A part that is in doubt can go either way by chance on one set of superpixels, merged one way.
  numbers: {use: select.count_up, count: $tries}
  sets:
    each: {i: $numbers}
    nodes:
      count: {use: basic.item, index: $i, items: [450, 600, 750, 900]}
      by_words: {use: basic.item, index: $i, items: [0.3, 1.0, 0.4, 0.9]}
      by_edges: {use: basic.item, index: $i, items: [1.4, 0.3, 0.6, 1.2]}
      by_size: {use: basic.item, index: $i, items: [0.27, 0.27, 0.15, 0.4]}
      by_outline: {use: basic.item, index: $i, items: [0.05, 0.15, 0.15, 0.35]}
      rough: {use: regions.superpixels, features: $features, count: $count}
      cells: {use: regions.absorb_small, labels: $rough, features: $features, min_area: 12}
      graph: {use: regions.graph, labels: $cells, features: $means, words: [$words], cues: [$edges]}
      tree: {use: regions.merge, graph: $graph, mean_weight: 0, word_weight: $by_words,
             cue_weights: [$by_edges], size_weight: $by_size, outline_weight: $by_outline}

      # docs/cutout.md says how the weights from here on were chosen.
      looks: {use: saliency.looks, graph: $graph, heights: $tree.heights}
      look: {use: features.stack, images: [$looks.color, $looks.roughness], weights: [4.06, 1.21]}
      walls: {use: saliency.weigh, terms: [$looks.boundaries],
              weights: [-0.90, 1.29, 1.29, 1.89, 0.55, 1.10], bias: 0.27}
      place: {use: saliency.box_cues, graph: $graph, heights: $tree.heights, box: $box}
      broadly: {use: features.stack, images: [$looks.color, $looks.roughness], weights: [0.11, 2.65]}
      plain: {use: saliency.typical, graph: $graph, looks: $broadly, group: $place.beyond, level: 0.171}
      parts: {use: saliency.groups, graph: $graph, heights: $tree.heights, marked: $place.beyond,
              counts: [128, 32, 8]}
      prior:
        use: saliency.weigh
        terms: [$place.cues, $looks.slopes, $plain]
        weights: [1.66, -0.02, 1.07, 2.35, -0.05, 9.39, 0.66, 0.21, 3.10, 1.59, -1.41, 0.33, -7.09]
        bias: -2.72
      guess: {use: saliency.logistic, score: $prior, share: $place.inside}

      fit:
        repeat: 5
        carry:
          belief: {first: $guess, next: $chance}
        nodes:
          alike: {use: saliency.likeness, graph: $graph, looks: $look, probability: $belief,
                  floor: 1.6e-05}
          own: {use: features.stack, images: [$alike, $belief]}
          nearby: {use: saliency.spread, graph: $graph, cues: $own, walls: $walls, strength: 4.0,
                   least_wall: 0.23}
          farther: {use: saliency.spread, graph: $graph, cues: $belief, walls: $walls, strength: 27,
                    least_wall: 0.23}
          beside: {use: saliency.neighbours, graph: $graph, cues: $belief}
          extent: {use: saliency.extent, graph: $graph, box: $box, probability: $belief}
          # The first column always counts. Each other one is a case for the object, and counts only
          # where its sum is above 0.
          sum:
            use: saliency.network
            terms: [$place.cues, $looks.slopes, $plain, $place.level, $looks.ragged, $parts, $own,
                    $nearby, $farther, $beside, $extent.cues, $extent.around]
            units: [1, 1, 1, 1, 1]
            weights: [
              -0.20,  0.09,  0.47, -0.29, -0.44, -0.61,  # depth along x
              -0.51, -0.01, -0.08,  0.26,  0.21,  0.01,  # depth along y
               1.54, -0.28,  0.86,  0.23, -0.27, -0.31,  # depth from the nearest side
              -0.11,  0.28,  0.37,  0.36,  0.20,  0.19,  # highest boundary on the way out
              -1.03,  0.08,  0.11, -0.36,  0.00, -0.17,  # change of colour on the way out
               8.31,  5.21, -2.89, -2.26,  2.56, -0.57,  # share in the box
              -0.44, -0.38, -0.15, -0.54, -0.48, -0.09,  # area
              -1.10, -0.71, -1.79, -2.08, -0.69, -1.14,  # contact with the border
              -1.85, -0.46,  0.71, -0.68, -0.11, -0.83,  # the same, if little is outside
              -0.56, -0.63, -0.36, -0.66, -1.18, -0.71,  # how little is outside
              -0.75,  0.35, -1.34, -0.71, -0.32,  0.45,  # fine slope
               1.06, -0.48, -0.27, -0.24, -0.56, -0.48,  # broad slope
              -2.07, -1.22,  0.49,  0.45, -0.27,  0.43,  # typical of the outside
               0.15, -1.16,  1.87, -1.89, -1.10,  0.31,  # level in the box
               0.45,  3.99, -2.36, -0.09,  0.49,  0.22,  # raggedness
              -0.12, -0.40, -0.19,  0.95, -0.92, -0.01,  # its small part: share outside
               0.13, -0.27, -0.14,  0.25, -0.13,  0.07,  #   and size
              -0.67, -0.03,  0.54,  0.03, -0.51,  0.88,  # its middling part: share outside
               0.05, -0.12,  0.23, -0.05, -0.06,  0.10,  #   and size
              -1.41, -0.41,  1.17,  0.48,  0.40,  3.05,  # its large part: share outside
               0.01,  0.25,  0.04, -0.08,  0.12,  0.13,  #   and size
               1.03,  0.50, -0.02, -0.13,  0.31,  0.01,  # likeness
              -0.96, -0.12,  0.12,  0.57,  0.02, -0.04,  # belief
               0.08,  0.05,  0.08, -0.15, -0.07, -0.15,  # likeness nearby
               0.61,  0.47,  0.30,  0.42,  0.43,  0.07,  # belief nearby
               1.36,  0.27,  0.22, -0.21, -0.01,  0.08,  # belief farther off
               2.22,  0.82, -0.13,  0.45,  0.40,  0.75,  # belief next door
              -0.43, -0.12, -0.34, -0.01, -0.06,  0.02,  # whether the object reaches here
              -0.69, -1.11,  0.25, -0.02, -0.41,  0.38,  # how much of the box it fills
              -0.65,  0.38, -0.08, -0.69,  0.06, -0.14,  # object on both sides
               0.61,  0.36,  0.14,  0.13, -0.02, -0.12,  # object on either side
               0.38,  0.47, -0.24,  0.25,  0.60,  0.48,  # object above
               0.52, -0.17, -0.73,  0.13, -0.07,  0.26,  # object below
               1.02, -0.95, -0.82,  2.50,  0.30,  0.19,  # object in its column
               1.05, -1.41,  0.33, -1.32, -1.62,  0.82,  # object in its row
               0.48, -8.30,  3.67,  0.09, -1.51, -3.06]  # bias
          odds: {use: saliency.spread, graph: $graph, cues: $sum, walls: $walls, strength: 4.0,
                 least_wall: 0.23}
          chance: {use: saliency.logistic, score: $odds, share: $place.inside}
      painted: {use: saliency.paint, graph: $graph, cues: $fit.odds}
  total: {use: saliency.weigh, terms: $sets.painted}
  mean: {use: basic.combine, a: $total, op: divide, b: $tries}
  fixed: {use: basic.item, items: $sets.place.fixed, index: 0}
outputs:
  odds: {from: $mean, about: The log odds of the object at each pixel.}
  fixed: {from: $fixed, about: '1 outside the box, and 0 in it.'}
