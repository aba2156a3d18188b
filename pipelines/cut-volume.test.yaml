kerf: 1
nodes:
  ground: {use: draw.canvas, width: 48, height: 40, color: 60}
  block: {use: draw.rectangle, image: $ground, box: 10 10 20 15, color: 200}
  gray: {use: features.color, image: $block}
  hints: {use: select.hints, like: $block, box: 5 5 35 30}
cases:
  leaves the mask of a picture as it is:
    inputs: {features: $gray, fixed: $hints.fixed, guess: $hints.guess, mask: $hints.guess}
    expect: {mask: $hints.guess}
