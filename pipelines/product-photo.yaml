kerf: 1
about: Cut a product out of its photograph, and centre it on a canvas, in sRGB.
inputs:
  image: {type: image, about: The photograph.}
  box: {type: box, optional: true, about: A box around the product. A plain backdrop needs none.}
  size: {type: text, default: 1000, about: "The canvas in pixels: 1200x800, or 1000 for a square."}
  margin: {type: text, default: 5%,
           about: "The least on each side: pixels, or a share of the canvas, as 5% or 0.05."}
  background: {type: text, default: white,
               about: "The canvas's colour: a name, transparent, #f5f5f5 or 245,245,245."}
  scene: {type: image, optional: true, about: An image to take the place of that colour.}
  enlarge: {type: bool, default: true, about: Whether a small product is scaled up.}
  strokes: {type: strokes, optional: true, about: "Corrections: green product, red background."}
  white: {type: float, optional: true, min: 0, about: The stored number that means white.}
nodes:
  photo: {use: select.picture_only, image: $image}
  cut: {use: grabcut, image: $photo, box: $box, strokes: $strokes, backdrop: true, white: $white}
  product: {use: compose.crop, image: $cut.cutout}
  canvas: {use: compose.fit, image: $product, size: $size, margin: $margin, enlarge: $enlarge}
  picture: {use: compose.over, image: $canvas, color: $background, scene: $scene, white: $white}
outputs:
  picture: {from: $picture, about: The product on its canvas.}
  confidence: {from: $cut.confidence, about: "From 0 to 1: how far to trust the cut."}
  mask: {from: $cut.mask, about: Set on the product in the photograph.}
