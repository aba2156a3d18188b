kerf: 1
nodes:
  paper: {use: draw.canvas, width: 200, height: 150, color: 225 228 232}
  photo: {use: draw.rectangle, image: $paper, box: 30 50 80 40, color: 180 40 50}
cases:
  centres a product within its margin:
    nodes:
      canvas: {use: draw.canvas, width: 200, height: 120, color: 10 20 30}
      wanted: {use: draw.rectangle, image: $canvas, box: 20 20 160 80, color: 180 40 50}
    inputs: {image: $photo, size: 200x120, margin: 10%, background: "#0a141e"}
    expect: {picture: $wanted, confidence: {min: 0.9}}
  leaves a small product at its size, on nothing:
    nodes:
      canvas: {use: draw.canvas, width: 100, height: 100, color: 0 0 0 0}
      wanted: {use: draw.rectangle, image: $canvas, box: 10 30 80 40, color: 180 40 50}
    inputs: {image: $photo, size: 100, enlarge: false, background: transparent}
    expect: {picture: $wanted}
  takes the product in the box:
    nodes:
      both: {use: draw.ellipse, image: $photo, box: 140 40 40 60, color: 30 90 40}
    inputs: {image: $both, box: 20 40 100 60}
    expect: {mask: $photo.mask}
  refuses an empty backdrop:
    inputs: {image: $paper}
    fails: no object was found
  refuses a volume, and tells its size:
    nodes: {space: {use: draw.canvas, width: 18, height: 16, depth: 12}}
    inputs: {image: $space, box: 4 4 4 6 6 6}
    fails: is 18x16x12
  refuses an unknown colour:
    inputs: {image: $photo, background: whit}
    fails: is not a colour
