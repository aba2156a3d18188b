kerf: 1
about: Trace an outline along edges, through a few points on it (intelligent scissors).
inputs:
  image: {type: image, about: The picture.}
  points: {type: points, about: 'Places on the outline, in order.'}
  closed: {type: bool, default: false, about: Whether the path goes on from the last point to the first.}
  white: {type: float, optional: true, min: 0, about: The stored number that means white.}
nodes:
  wire: {use: select.scissors, image: $image, points: $points, closed: $closed, white: $white}
  cutout: {use: refine.cutout, image: $image, mask: $wire.mask}
  overlay: {use: refine.overlay, image: $image, mask: $wire.mask, white: $white}
outputs:
  path: {from: $wire.path, about: Every pixel on the way.}
  mask: {from: $wire.mask, about: 'Set on and inside the closed path, whether or not `closed` is true.'}
  cutout: {from: $cutout, about: What is inside it on a transparent background.}
  overlay: {from: $overlay, about: The picture with the closed path drawn on it.}
