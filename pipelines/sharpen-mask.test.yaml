kerf: 1
nodes:
  ground: {use: draw.canvas, width: 400, height: 300, color: 60 140 70}
  disc: {use: draw.ellipse, image: $ground, box: 110 70 190 150, color: 200 40 60}
  photo: {use: draw.noise, image: $disc, sigma: 15}
  rough: {use: features.resample_labels, labels: $disc.mask, scale: 0.08}
cases:
  finds the outline from cells of twelve pixels:
    inputs: {image: $photo, mask: $rough}
    expect: {mask: {equals: $disc.mask, min_iou: 0.999}}
  takes a mask on the grid of a thumbnail:
    nodes:
      small: {use: features.thumbnail, image: $photo, box: 100 50 230 190, max_pixels: 900}
      placed: {use: features.resample_labels, labels: $disc.mask, like: $small}
    inputs: {image: $photo, mask: $placed, box: 100 50 230 190}
    expect: {mask: {equals: $disc.mask, min_iou: 0.999}}
  keeps to the box:
    nodes:
      box: {use: draw.rectangle, image: $ground, box: 100 50 153 190}
      part: {use: basic.and, a: $box.mask, b: $disc.mask}
    inputs: {image: $photo, mask: $rough, box: 100 50 153 190}
    expect: {mask: {equals: $part, min_iou: 0.999}}
  obeys strokes against the colours:
    nodes:
      marks: {use: draw.strokes, like: $photo, object: "20,20;150,140", background: "200,60;220,140"}
      green: {use: basic.label, labels: $result.fixed, label: 2}
      red: {use: basic.label, labels: $result.fixed, label: 1}
      added: {use: basic.and, a: $green, b: $result.mask}
      kept: {use: basic.and, a: $red, b: $result.mask}
      area: {use: basic.reduce, values: $added, op: sum}
    inputs: {image: $photo, mask: $rough, box: 100 50 230 190, strokes: $marks}
    expect: {$added: $green, $area: {min: 500}, $kept: {max: 0}}
  leaves out what is transparent:
    nodes:
      clear: {use: draw.canvas, width: 400, height: 300, color: 200 40 60 0}
      photo: {use: draw.ellipse, image: $clear, box: 130 90 150 110, color: 200 40 60 255}
    inputs: {image: $photo, mask: $rough}
    expect: {mask: {equals: $photo.mask, min_iou: 0.995}}
  sharpens a volume:
    nodes:
      ground: {use: draw.canvas, width: 48, height: 40, depth: 32, color: 60}
      disc: {use: draw.ellipse, image: $ground, box: 8 6 4 30 26 22, color: 200}
      rough: {use: features.resample_labels, labels: $disc.mask, scale: 0.4}
    inputs: {image: $photo, mask: $rough}
    expect: {mask: {equals: $disc.mask, min_iou: 0.99}}
  refuses the mask of a volume for a picture:
    nodes:
      block: {use: draw.canvas, width: 8, height: 8, depth: 8}
      ball: {use: draw.ellipse, image: $block, box: 2 2 2 4 4 4}
    inputs: {image: $photo, mask: $ball.mask}
    fails: cannot be a rough mask
