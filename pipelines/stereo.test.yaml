kerf: 1
# A textured wall lies at disparity 0, and a plain card at 6.
nodes:
  ground: {use: draw.canvas, width: 96, height: 64, color: 60 110 160}
  texture: {use: draw.noise, image: $ground, sigma: 25}
  left: {use: draw.rectangle, image: $texture, box: 40 16 24 30, color: 230 60 40}
  right: {use: draw.rectangle, image: $texture, box: 34 16 24 30, color: 230 60 40}
  near: {use: basic.where, a: $result.disparity, op: eq, b: 6}
  moved: {use: basic.where, a: $result.disparity, op: gt, b: 0}
cases:
  finds a card in front of a wall:
    inputs: {left: $left, right: $right, disparities: 10}
    expect:
      $near: {equals: $left.mask, min_iou: 0.95}
      $moved: {equals: $left.mask, min_iou: 0.95}
  does so in faint pictures on a pedestal:
    nodes:
      faint_left: {use: basic.combine, a: $left, op: divide, b: 200}
      faint_right: {use: basic.combine, a: $right, op: divide, b: 200}
      raised_left: {use: basic.combine, a: $faint_left, op: add, b: 100}
      raised_right: {use: basic.combine, a: $faint_right, op: add, b: 100}
    inputs: {left: $raised_left, right: $raised_right, disparities: 10}
    expect: {$near: {equals: $left.mask, min_iou: 0.95}}
  does so with another solver:
    inputs: {left: $left, right: $right, disparities: 10, solver: expansion}
    expect: {$near: {equals: $left.mask, min_iou: 0.95}}
  does so from a smaller copy:
    inputs: {left: $left, right: $right, disparities: 10, detail: 8000}
    expect: {$near: {equals: $left.mask, min_iou: 0.9}}
  finds no shift between equal pictures:
    inputs: {left: $left, right: $left, disparities: 10}
    expect: {disparity: {max: 0}, occluded: {max: 0}}
  works on one pixel:
    nodes: {dot: {use: draw.canvas, width: 1, height: 1, color: 9}}
    inputs: {left: $dot, right: $dot, disparities: 1}
    expect: {disparity: {max: 0}}
  refuses pictures of two sizes:
    nodes: {small: {use: draw.canvas, width: 90, height: 64}}
    inputs: {left: $left, right: $small, disparities: 10}
    fails: must be the same size
  refuses more disparities than columns:
    inputs: {left: $left, right: $right, disparities: 100}
    fails: only 96 pixels wide
