kerf: 1
about: Explain the pixels as a mixture of Gaussians, and label each with its likeliest.
inputs:
  image: {type: image, about: "A picture, a volume or a table."}
  components: {type: int, default: 5, min: 0, max: 256,
               about: How many Gaussians. 0 chooses up to max_components by BIC.}
  features: {type: text, default: rgb, choices: [gray, rgb, lab, luv, hsv, texture],
             about: What to compare. rgb takes any number of channels as they are.}
  covariance: {type: text, default: full, choices: [full, diagonal, spherical],
               about: "Any ellipsoid, one along the axes, or a ball."}
  hard: {type: bool, default: false, about: Give each pixel wholly to its likeliest component.}
  iterations: {type: int, default: 100, min: 0, about: The most rounds of EM.}
  tolerance: {type: float, default: 0.0001, min: 0,
              about: Stop when the log-likelihood of a pixel changes by less.}
  model: {type: mixture, optional: true,
          about: "What -o model=FILE.json saved. It fixes the features and the components."}
  learn_from: {type: image, list: true, optional: true, about: Learn from these images instead.}
  seeds: {type: seeds, optional: true, about: Marked pixels. Each number becomes a component.}
  mask: {type: mask, optional: true, about: Only the pixels that are set here take part.}
  position: {type: float, default: 0, min: 0, about: "Above 0, position is among the features."}
  max_components: {type: int, default: 12, min: 1, max: 256,
                   about: The most that components=0 tries.}
  regularizer: {type: float, default: 1.0e-10, min: 1.0e-10, max: 1,
                about: "The least variance of a component, as a fraction of the image's."}
  restarts: {type: int, default: 8, min: 1, max: 1000, about: How many starts to try.}
  seed: {type: int, default: 0, min: 0, about: Picks the random starts.}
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
          samples: {use: features.describe, image: $image, model: $model, white: $white, mask: $mask,
                    max_pixels: $most}
          none: {use: basic.stack, items: []}
        outputs: {samples: $samples, model: $model, history: $none, bic: $none}
      absent:
        choose: $learn_from
        cases:
          given:
            nodes:
              pool: {use: features.describe_all, images: $learn_from, <<: &described {
                     kind: $features, position: $position, standardize: $standardize, white: $white}}
              fit: {use: mixture.gmm, samples: $pool, <<: &fitted {
                    components: $components, max_components: $max_components,
                    covariance: $covariance, hard: $hard, iterations: $iterations,
                    tolerance: $tolerance, regularizer: $regularizer, restarts: $restarts,
                    seed: $seed}}
              samples: {use: features.describe, image: $image, model: $fit, white: $white,
                        mask: $mask, max_pixels: $most}
            outputs: &found {samples: $samples, model: $fit, history: $fit.history, bic: $fit.bic}
          absent:
            nodes:
              samples: {use: features.describe, image: $image, mask: $mask, max_pixels: $most,
                        <<: *described}
              fit: {use: mixture.gmm, samples: $samples, seeds: $seeds, mask: $mask, <<: *fitted}
            outputs: *found
  likeliest: {use: mixture.classify, like: $image, <<: &classified {
              samples: $learned.samples, model: $learned.model, seeds: $seeds, mask: $mask}}
  plotted: {use: mixture.classify, <<: *classified}
  picture: {use: refine.mean_colors, image: $image, labels: $likeliest, mask: $mask}
  overlay: {use: refine.boundaries, image: $image, labels: $likeliest, mask: $mask}
  plot: {use: refine.plot, samples: $learned.samples, labels: $plotted, mixture: $learned.model,
         mask: $mask}
outputs:
  labels: {from: $likeliest, about: From dark to light or by seed; one past the last outside the mask.}
  probability: {from: $likeliest.probability, about: A channel for each component.}
  model: {from: $learned.model, about: "Weights, means, covariances and how the features were made."}
  picture: {from: $picture, about: Each label in its mean colour.}
  overlay: {from: $overlay, about: The boundaries over the image.}
  plot: {from: $plot, about: The feature space with the components' ellipses.}
  log_likelihood: {from: $likeliest.log_likelihood, about: "That of a pixel's features, in nats."}
  history: {from: $learned.history, about: The log-likelihood at the start and after each round.}
  bic: {from: $learned.bic, about: The criterion for each number of components tried.}
