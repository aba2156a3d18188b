kerf: 1
about: Group the pixels around k centres of colour or texture.
inputs:
  image: {type: image, about: "A picture, a volume or a table."}
  k: {type: int, default: 8, min: 0, max: 65536, about: How many clusters. 0 chooses up to max_k.}
  features: {type: text, default: rgb, choices: [gray, rgb, lab, luv, hsv, texture],
             about: What to compare. rgb takes any number of channels as they are.}
  position: {type: float, default: 0, min: 0,
             about: The weight of position. At 1 the longest side counts like black to white.}
  iterations: {type: int, default: 100, min: 0, about: The most times that the centres move.}
  tolerance: {type: float, default: 0.0001, min: 0, max: 1,
              about: Stop when the squared error falls by less than this fraction.}
  model: {type: clustering.model, optional: true,
          about: "What -o model=FILE.json saved. It fixes the features and the centres."}
  learn_from: {type: image, list: true, optional: true, about: Learn from these images instead.}
  seeds: {type: seeds, optional: true, about: Marked pixels. Their means are the centres.}
  mask: {type: mask, optional: true, about: Only the pixels that are set here take part.}
  max_k: {type: int, default: 12, min: 1, max: 256, about: The most that k=0 tries.}
  start: {type: text, default: k-means++, choices: [k-means++, random], about: How to start.}
  restarts: {type: int, default: 1, min: 1, about: How many starts to take the best of.}
  seed: {type: int, default: 0, min: 0, about: Picks the random start.}
  standardize: {type: bool, default: false, about: Give each feature the same spread.}
  detail: {type: int, default: 1048576, min: 0,
           about: "The texture of an image of more pixels is learned on a coarser grid."}
  white: {type: float, optional: true, min: 0, about: The stored number that means white.}
nodes:
  # Seeds need their own pixels.
  most: {choose: $seeds, cases: {given: 1000000000000, absent: $detail}}
  learned:
    choose: $model
    cases:
      given:
        nodes:
          samples: {use: features.describe, image: $image, model: $model, white: $white,
                    mask: $mask, max_pixels: $most}
          none: {use: basic.stack, items: []}
        outputs: {samples: $samples, model: $model, history: $none}
      absent:
        choose: $learn_from
        cases:
          given:
            nodes:
              pool: {use: features.describe_all, images: $learn_from, <<: &described {
                     kind: $features, position: $position, standardize: $standardize,
                     white: $white}}
              fit: {use: clustering.kmeans, samples: $pool, <<: &fitted {
                    k: $k, max_k: $max_k, iterations: $iterations, tolerance: $tolerance,
                    start: $start, restarts: $restarts, seed: $seed}}
              samples: {use: features.describe, image: $image, model: $fit.model, white: $white,
                        mask: $mask, max_pixels: $most}
            outputs: {samples: $samples, model: $fit.model, history: $fit.history}
          absent:
            nodes:
              samples: {use: features.describe, image: $image, mask: $mask, max_pixels: $most,
                        <<: *described}
              fit: {use: clustering.kmeans, samples: $samples, seeds: $seeds, mask: $mask,
                    <<: *fitted}
            outputs: {samples: $samples, model: $fit.model, history: $fit.history}
  nearest: {use: clustering.assign, like: $image, <<: &assigned {
            samples: $learned.samples, model: $learned.model, seeds: $seeds, mask: $mask}}
  plotted: {use: clustering.assign, <<: *assigned}
  picture: {use: clustering.center_colors, image: $image, labels: $nearest, model: $learned.model}
  overlay: {use: refine.boundaries, image: $image, labels: $nearest, mask: $mask}
  plot: {use: refine.plot, samples: $learned.samples, labels: $plotted, centers: $plotted.centers,
         mask: $mask}
outputs:
  labels: {from: $nearest,
           about: From dark to light or by seed; one past the last outside the mask.}
  centers: {from: $nearest.centers,
            about: A row for each label. Grey and RGB are in the file's units.}
  model: {from: $learned.model, about: The centres and how the features were made.}
  picture: {from: $picture, about: Each cluster in the colour of its centre.}
  overlay: {from: $overlay, about: The boundaries over the image.}
  plot: {from: $plot, about: The feature space with the centres.}
  history: {from: $learned.history, about: The squared error at the start and after each round.}
