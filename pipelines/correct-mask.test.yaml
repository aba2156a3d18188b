kerf: 1
nodes:
  ground: {use: draw.canvas, width: 240, height: 180, color: 50 90 160}
  lid: {use: draw.rectangle, image: $ground, box: 90 25 40 30, color: 60 170 70}
  stone: {use: draw.rectangle, image: $lid, box: 170 90 30 40, color: 130 130 130}
  body: {use: draw.rectangle, image: $stone, box: 50 55 120 100, color: 210 120 50}
  photo: {use: draw.noise, image: $body, sigma: 8}
  with_lid: {use: basic.or, a: $body.mask, b: $lid.mask}
  with_stone: {use: basic.or, a: $body.mask, b: $stone.mask}
  on_lid: {use: draw.strokes, like: $photo, object: "102,38;118,38"}
  whole: {use: features.resample_labels, labels: $result.mask, like: $photo}
cases:
  adds a missed part and drops a wrong one:
    nodes:
      both: {use: draw.strokes, like: $photo, object: "102,38;118,38", background: "186,102;186,118"}
    inputs: {image: $photo, mask: $with_stone, box: 30 15 190 150, strokes: $both}
    expect: {$whole: {equals: $with_lid, min_iou: 0.995}}
  takes a click and a probability:
    nodes:
      click: {use: draw.strokes, like: $photo, background: "186,110"}
      belief: {use: basic.combine, a: $with_stone, op: multiply, b: 0.8}
    inputs: {image: $photo, mask: $with_stone, probability: $belief, strokes: $click}
    expect: {$whole: {equals: $body.mask, min_iou: 0.995}}
  changes nothing for strokes that agree:
    nodes:
      both: {use: draw.strokes, like: $photo, object: "80,100;160,100", background: "20,20;80,40"}
    inputs: {image: $photo, mask: $with_stone, strokes: $both}
    expect: {mask: $with_stone}
  changes nothing without marks:
    inputs: {image: $photo, mask: $with_stone}
    expect: {mask: $with_stone}
  reaches beyond a thumbnail:
    nodes:
      small: {use: features.thumbnail, image: $photo, box: 40 50 140 110, max_pixels: 3850}
      rough: {use: features.resample_labels, labels: $body.mask, like: $small}
    inputs: {image: $photo, mask: $rough, strokes: $on_lid}
    expect: {$whole: {equals: $with_lid, min_iou: 0.97}}
  adds only the marks outside a box:
    nodes:
      small: {use: features.thumbnail, image: $photo, box: 45 55 130 105}
      rough: {use: features.resample_labels, labels: $body.mask, like: $small}
      fixed: {use: select.marks, like: $photo, strokes: $on_lid, required: false}
      marked: {use: basic.label, labels: $fixed, label: 2}
      wanted: {use: basic.or, a: $body.mask, b: $marked}
    inputs: {image: $photo, mask: $rough, box: 45 55 130 105, strokes: $on_lid}
    expect: {$whole: $wanted}
  works on a volume:
    nodes:
      space: {use: draw.canvas, width: 40, height: 36, depth: 30, color: 60}
      knob: {use: draw.rectangle, image: $space, box: 26 13 10 8 10 10, color: 130}
      block: {use: draw.rectangle, image: $knob, box: 4 6 4 22 24 22, color: 220}
      wanted: {use: basic.or, a: $block.mask, b: $knob.mask}
      pin: {use: draw.strokes, like: $block, object: "30,16,15;30,20,15"}
    inputs: {image: $block, mask: $block.mask, strokes: $pin}
    expect: {mask: {equals: $wanted, min_iou: 0.99}}
  works on one pixel:
    nodes:
      dot: {use: draw.canvas, width: 1, height: 1}
      all: {use: draw.rectangle, image: $dot, box: 0 0 1 1}
      click: {use: draw.strokes, like: $dot, background: "0,0"}
    inputs: {image: $dot, mask: $all.mask, strokes: $click}
    expect: {mask: {max: 0}}
