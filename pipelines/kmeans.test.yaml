kerf: 1
nodes:
  ground: {use: draw.canvas, width: 90, height: 60, color: 20 40 90}
  block: {use: draw.rectangle, image: $ground, box: 5 5 40 50, color: 200 60 40}
  disc: {use: draw.ellipse, image: $block, box: 50 10 35 40, color: 230 220 120}
  photo: {use: draw.noise, image: $disc, sigma: 8}
  first: {use: basic.label, labels: $result.labels, label: 0}
  second: {use: basic.label, labels: $result.labels, label: 1}
  third: {use: basic.label, labels: $result.labels, label: 2}
cases:
  numbers the clusters from dark to light:
    inputs: {image: $photo, k: 3}
    expect: {$second: $block.mask, $third: $disc.mask, picture: {equals: $disc, tolerance: 1}}
  does so in L*a*b* from random starts:
    inputs: {image: $photo, k: 3, features: lab, start: random, restarts: 8}
    expect: {$second: $block.mask, $third: $disc.mask, picture: {equals: $disc, tolerance: 1}}
  chooses k:
    inputs: {image: $photo, k: 0}
    expect: {labels: {max: 2}, $third: $disc.mask}
  gives fewer clusters for fewer colours:
    inputs: {image: $disc, k: 10}
    expect: {labels: {max: 2}, picture: $disc}
  divides a flat image by position:
    nodes: {area: {use: basic.reduce, values: $second, op: sum}}
    inputs: {image: $ground, k: 2, position: 1}
    expect: {$area: {min: 2500, max: 2900}}
  keeps a model's labels and features on another image:
    nodes:
      learned: {use: kmeans, image: $photo, k: 3, features: lab}
      other: {use: draw.ellipse, image: $ground, box: 10 10 20 20, color: 230 220 120}
    inputs: {image: $other, model: $learned.model}
    expect: {$third: $other.mask, centers: $learned.centers}
  refuses a model of other channels:
    nodes:
      learned: {use: kmeans, image: $photo, k: 3}
      gray: {use: basic.channel, image: $photo, index: 0}
    inputs: {image: $gray, model: $learned.model}
    fails: channel
  learns from other images:
    inputs: {image: $block, k: 3, learn_from: [$ground, $photo]}
    expect: {$second: $block.mask, labels: {max: 1}}
  labels what is outside the mask one past the last cluster:
    nodes: {rest: {use: basic.not, a: $disc.mask}}
    inputs: {image: $photo, k: 2, mask: $rest}
    expect: {$second: $block.mask, $third: $disc.mask}
  works on a volume:
    nodes:
      space: {use: draw.canvas, width: 30, height: 26, depth: 20, color: 200}
      ball: {use: draw.ellipse, image: $space, box: 5 4 3 16 16 14, color: 40}
      scan: {use: draw.noise, image: $ball, sigma: 10}
    inputs: {image: $scan, k: 2}
    expect: {$first: $ball.mask}
  tells two like textures apart without specks:
    nodes:
      plain: {use: draw.canvas, width: 500, height: 500, color: 128}
      grain: {use: draw.noise, image: $plain, sigma: 40}
      fine: {use: features.smooth, image: $grain, sigma: 1}
      coarse: {use: features.smooth, image: $grain, sigma: 1.4}
      oval: {use: draw.ellipse, image: $plain, box: 100 120 300 260}
      step: {use: basic.combine, a: $coarse, op: subtract, b: $fine}
      inlay: {use: basic.combine, a: $step, op: multiply, b: $oval.mask}
      scene: {use: basic.combine, a: $fine, op: add, b: $inlay}
      parts: {use: regions.components, labels: $result.labels, background: false}
    inputs: {image: $scene, k: 2, features: texture}
    expect: {$parts.count: 2}
  learns texture on a coarser grid, and labels every pixel:
    nodes:
      sheet: {use: draw.canvas, width: 600, height: 300, color: 128}
      rough: {use: draw.noise, image: $sheet, sigma: 40}
      half: {use: draw.rectangle, image: $rough, box: 300 0 300 300, color: 128}
      pieces: {use: regions.components, labels: $result.labels, background: false}
      same: {use: measure.segmentation, labels: $result.labels, truth: [$half.mask]}
    inputs: {image: $half, k: 2, features: texture, detail: 0}
    expect: {$pieces.count: 2, $same.covering: {min: 0.8}}
