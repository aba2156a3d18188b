kerf: 1
about: Find the categories of region that recur in a collection of images.
inputs:
  images: {type: image, list: true, about: "Pictures or volumes, all with the same channels."}
  categories: {type: int, default: 4, min: 1, max: 1024, about: How many to look for.}
  method: {type: text, default: multinomial, choices: [multinomial, plsa, lda],
           about: In a mixture of multinomials a region has one category. In the others it may mix them.}
  features: {type: text, default: color+slope, choices: [color+slope, color+texture, color, texture],
             about: "What visual words are made of: L*a*b*, its gradient, or 24 filters."}
  words: {type: int, default: 32, min: 1, max: 4096, about: The size of each vocabulary.}
  regions: {type: int, default: 200, min: 1, about: About how many superpixels each image is cut into.}
  mask: {type: mask, optional: true, about: "For images of one size, the pixels that take part."}
  iterations: {type: int, default: 100, min: 0, about: The most rounds of EM.}
  tolerance: {type: float, default: 1.0e-5, min: 0, about: Stop when the history changes by less.}
  seed: {type: int, default: 0, min: 0, about: Picks the random starts.}
  white: {type: float, optional: true, min: 0, about: The stored number that means white.}
nodes:
  color_pool: {use: features.describe_all, kind: lab, <<: &pooled {
               images: $images, max_samples: 65536, white: $white, mask: $mask}}
  texture_pool: {use: features.describe_all, kind: texture, <<: *pooled}
  # The slopes along the pool mean nothing, but they have the recipe for those of the images.
  sloped: {use: features.gradient, image: $color_pool}
  slope_pool: {use: features.describe_all, model: $sloped.components, <<: *pooled}
  colors: {use: clustering.kmeans, samples: $color_pool, <<: &learned {
           k: $words, iterations: 20, seed: $seed}}
  slopes: {use: clustering.kmeans, samples: $slope_pool, <<: *learned}
  textures: {use: clustering.kmeans, samples: $texture_pool, <<: *learned}
  described:
    each: {image: $images}
    nodes:
      color: {use: features.describe, image: $image, model: $color_pool, mask: $mask}
      slope: {use: features.gradient, image: $color, mask: $mask}
      texture: {use: features.describe, image: $image, model: $texture_pool, mask: $mask}
      color_words: {use: clustering.assign, samples: $color, model: $colors.model}
      slope_words: {use: clustering.assign, samples: $slope.components, model: $slopes.model}
      texture_words: {use: clustering.assign, samples: $texture, model: $textures.model}
      cells: {use: regions.superpixels, features: $color, count: $regions, mask: $mask}
      vocabularies:
        choose: $features
        cases:
          color+slope: [$color_words, $slope_words]
          color+texture: [$color_words, $texture_words]
          color: [$color_words]
          texture: [$texture_words]
      counts: {use: mixture.word_counts, words: $vocabularies, regions: $cells}
  found: {use: mixture.topics, counts: $described.counts, categories: $categories, method: $method,
          iterations: $iterations, tolerance: $tolerance, seed: $seed}
  painted:
    each: {image: $images, cells: $described.cells, shares: $found.shares}
    nodes:
      labels: {use: mixture.label_regions, regions: $cells, shares: $shares}
      picture: {use: refine.label_colors, labels: $labels, first: 0, mask: $mask}
      overlay: {use: refine.boundaries, image: $image, labels: $labels, mask: $mask}
outputs:
  labels: {from: $painted.labels,
           about: "For each image, the categories, commonest first; one more outside the mask."}
  topics: {from: $found.topics, about: "For each category, the probability of each visual word."}
  picture: {from: $painted.picture, about: "For each image, the categories in colours."}
  overlay: {from: $painted.overlay, about: "For each image, the boundaries over it."}
  table: {from: $found.table, about: "For each category, its share and how many images show it."}
  history: {from: $found.history, about: "The log-likelihood of a word, round by round."}
