kerf: 1
nodes:
  ground: {use: draw.canvas, width: 150, height: 72, color: 40 90 160}
  disc: {use: draw.ellipse, image: $ground, box: 10 12 48 48, color: 220 130 40}
  block: {use: draw.rectangle, image: $disc, box: 100 10 40 30, color: 220 150 40}
  both: {use: basic.or, a: $disc.mask, b: $block.mask}
cases:
  selects the region under the point:
    nodes:
      noisy: {use: draw.noise, image: $block, sigma: 3}
    inputs: {image: $noisy, points: '30,30'}
    expect: {mask: $disc.mask}
  adds up the regions of several points:
    inputs: {image: $block, points: '30,30;120,20', tolerance: 0}
    expect: {mask: $both}
  reaches like pixels everywhere:
    inputs: {image: $block, points: '30,30', contiguous: false, tolerance: 20}
    expect: {mask: $both}
  leaves out what is just beyond the tolerance:
    inputs: {image: $block, points: '30,30', contiguous: false, tolerance: 19}
    expect: {mask: $disc.mask}
  selects in a volume:
    nodes:
      stack: {use: draw.canvas, width: 30, height: 20, depth: 12, color: 10}
      ball: {use: draw.ellipse, image: $stack, box: 5 4 2 14 12 8, color: 200}
    inputs: {image: $ball, points: '12,10,6'}
    expect: {mask: $ball.mask}
  refuses a point outside:
    inputs: {image: $block, points: '30,30;150,20'}
    fails: point 150,20 lies outside the image, which is 150x72
