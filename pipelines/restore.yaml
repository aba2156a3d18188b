kerf: 1
about: Remove noise from a picture or volume, and fill the pixels that are not known.
inputs:
  image: {type: image, about: The damaged picture or volume.}
  known: {type: mask, optional: true, about: "Set on the pixels that are not damaged. Absent, all are."}
  noise: {type: float, optional: true, min: 0, max: 1000000,
          about: "Its standard deviation, where white is 255; 0 only fills. Absent, it is estimated."}
  strength: {type: float, default: 1, min: 0.001, max: 1000, about: Higher is smoother.}
  white: {type: float, optional: true, min: 0, about: The stored number that means white.}
nodes:
  colors: {use: features.color, image: $image, white: $white, mask: $known}
  level:
    choose: $noise
    cases:
      given: {use: basic.add, a: $noise, b: 0}
      absent: {use: restore.noise, observed: $colors, known: $known}
  whole: {use: restore.inpaint, observed: $colors, known: $known, noise: $level}
  clean: {use: restore.denoise, observed: $whole, noise: $level, strength: $strength}
  result: {use: restore.image, image: $image, observed: $colors, estimate: $clean, known: $known}
outputs:
  restored: {from: $result, about: "The picture in its own dtype, with its alpha."}
  noise: {from: $level, about: "The noise that was assumed, where white is 255."}
