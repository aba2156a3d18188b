kerf: 1
nodes:
  ground: {use: draw.canvas, width: 150, height: 120, color: 40 90 160}
  disc: {use: draw.ellipse, image: $ground, box: 20 10 100 100, color: 220 130 40}
cases:
  follows a disc from three points:
    nodes:
      noisy: {use: draw.noise, image: $disc, sigma: 15}
    inputs: {image: $noisy, points: '70,10;113,84;26,84'}
    expect:
      mask: {equals: $disc.mask, min_iou: 0.97}
  goes straight over flat ground:
    nodes:
      data: {use: basic.field, value: $result.path, name: data}
      sum: {use: basic.reduce, values: $data, op: sum}
    inputs: {image: $ground, points: '1,1;4,4;4,2'}
    expect: {$sum: 33}
  refuses a volume:
    nodes:
      stack: {use: draw.canvas, width: 30, height: 20, depth: 12}
    inputs: {image: $stack, points: '1,1,1;5,5,5'}
    fails: scissors need a picture
  refuses a point outside:
    inputs: {image: $disc, points: '30,30;20,-3'}
    fails: point 20,-3 lies outside the image, which is 150x120
