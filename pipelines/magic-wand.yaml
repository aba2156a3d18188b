kerf: 1
about: Select the pixels whose colour is like that at a point.
inputs:
  image: {type: image, about: A picture or a volume.}
  points: {type: points, about: 'Each selects by its own colour, and the selections add up.'}
  tolerance:
    {type: float, default: 32, min: 0, max: 255, about: 'The most that any channel may differ by, with white at 255.'}
  contiguous: {type: bool, default: true, about: Whether like pixels must be joined to the point.}
  white: {type: float, optional: true, min: 0, about: The stored number that means white.}
nodes:
  wand:
    {use: select.magic_wand, image: $image, points: $points, tolerance: $tolerance, contiguous: $contiguous, white: $white}
  cutout: {use: refine.cutout, image: $image, mask: $wand}
  overlay: {use: refine.overlay, image: $image, mask: $wand, white: $white}
outputs:
  mask: {from: $wand, about: Set on the selection.}
  cutout: {from: $cutout, about: The selection on a transparent background.}
  overlay: {from: $overlay, about: The image with the selection outlined.}
