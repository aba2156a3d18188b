kerf: 1
nodes:
  ground: {use: draw.canvas, width: 160, height: 120, color: 50 70 130}
  disc: {use: draw.ellipse, image: $ground, box: 45 30 70 60, color: 220 170 60}
  photo: {use: draw.noise, image: $disc, sigma: 10}
  bar: {use: draw.rectangle, image: $ground, box: 0 0 160 100, color: 220 170 60}
  other: {use: draw.noise, image: $bar, sigma: 10, seed: 5}
  learned: {use: gmm, image: $photo, components: 2}
cases:
  numbers the components from dark to light:
    inputs: {image: $photo, components: 2}
    expect: {labels: $disc.mask, probability: {min: 0, max: 1}}
  chooses the number of components:
    inputs: {image: $photo, components: 0}
    expect: {labels: $disc.mask}
  runs hard EM with diagonal covariances on other features:
    inputs: {image: $photo, components: 2, hard: true, covariance: diagonal, features: lab}
    expect: {labels: $disc.mask}
  gives fewer components than asked for two colours:
    inputs: {image: $disc, components: 9}
    expect: {labels: $disc.mask, picture: $disc}
  gives a flat image one:
    inputs: {image: $ground}
    expect: {labels: {max: 0}, probability: {min: 1, max: 1}}
  applies a model with its own features:
    nodes: {in_lab: {use: gmm, image: $photo, components: 2, features: lab}}
    inputs: {image: $other, model: $in_lab.model}
    expect: {labels: $bar.mask, model: $in_lab.model}
  learns from several images:
    nodes:
      dark: {use: draw.noise, image: $ground, sigma: 10, seed: 2}
    inputs: {image: $photo, learn_from: [$dark, $other], components: 2}
    expect: {labels: $disc.mask}
  learns from seeds:
    nodes:
      marks: {use: draw.strokes, like: $photo, object: "70,60;90,60", background: "10,10;150,10"}
      hints: {use: select.hints, like: $photo, strokes: $marks}
    inputs: {image: $photo, seeds: $hints.fixed}
    expect: {labels: $disc.mask}
  labels what is outside the mask one past the last:
    nodes: {outside: {use: basic.not, a: $disc.mask}}
    inputs: {image: $photo, components: 1, mask: $disc.mask}
    expect: {labels: $outside}
  refuses a model of other channels:
    nodes: {gray: {use: draw.canvas, width: 20, height: 20, color: 9}}
    inputs: {image: $gray, model: $learned.model}
    fails: channel
  learns texture on a coarser grid, and labels every pixel:
    nodes:
      sheet: {use: draw.canvas, width: 600, height: 300, color: 128}
      rough: {use: draw.noise, image: $sheet, sigma: 40}
      half: {use: draw.rectangle, image: $rough, box: 300 0 300 300, color: 128}
      pieces: {use: regions.components, labels: $result.labels, background: false}
      same: {use: measure.segmentation, labels: $result.labels, truth: [$half.mask]}
    inputs: {image: $half, components: 2, features: texture, detail: 0}
    expect: {$pieces.count: 2, $same.covering: {min: 0.8}}
