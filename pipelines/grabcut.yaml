kerf: 1
about: >-
  Cut an object out of a photograph, given a box, strokes, a trimap or a rough mask, or with no hints
  from a plain backdrop.
inputs:
  image: {type: image, about: The photograph.}
  box: {type: box, optional: true, about: A box around the object. It may be loose.}
  strokes: {type: strokes, optional: true, about: Green on the object and red on the background.}
  trimap: {type: trimap, optional: true, about: White on the object and black on the background.}
  prior: {type: image, optional: true,
          about: 'A rough mask, a cut-out or probabilities from another tool, of any size.'}
  backdrop: {type: bool, default: false,
             about: 'Without a box or a prior, look for a plain backdrop even if there are marks.'}
  gamma: {type: float, default: 20, min: 0,
          about: Higher gives a smoother outline. It has no effect on a plain backdrop.}
  feather: {type: float, optional: true, min: 0,
            about: 'Fade the edge evenly over this many pixels. Absent, it is as soft as it looks.'}
  white: {type: float, optional: true, min: 0, about: The stored number that means white.}
nodes:
  # The strongest hint finds the object on a thumbnail.
  found:
    choose: $prior
    cases:
      given: {use: cut-prior, image: $image, prior: $prior, box: $box, gamma: $gamma,
              white: $white}
      absent:
        choose: $box
        cases:
          given: {use: cut-box, image: $image, box: $box, gamma: $gamma, white: $white}
          absent:
            choose: $backdrop
            cases:
              true: &unmarked {use: cut-backdrop, image: $image, white: $white}
              false:
                choose: $strokes
                cases:
                  given: &marked {use: cut-strokes, image: $image, strokes: $strokes,
                                  trimap: $trimap, gamma: $gamma, white: $white}
                  absent: {choose: $trimap, cases: {given: *marked, absent: *unmarked}}
  rough:
    choose: $strokes
    cases:
      given: &corrected {use: correct-mask, image: $image, mask: $found.mask,
                         probability: $found.probability, box: $box, strokes: $strokes,
                         trimap: $trimap, white: $white}
      absent: {choose: $trimap, cases: {given: *corrected, absent: $found.mask}}
  # What cut-strokes finds agrees with the marks already.
  marked:
    choose: $prior
    cases:
      given: $rough
      absent:
        choose: $box
        cases:
          given: $rough
          absent: {choose: $backdrop, cases: {true: $rough, false: $found.mask}}

  exact: {use: sharpen-mask, image: $image, mask: $marked, box: $box, strokes: $strokes,
          trimap: $trimap, white: $white}
  soft: {use: soften-mask, image: $image, mask: $exact, fixed: $exact.fixed, feather: $feather,
         white: $white}
  overlay: {use: refine.overlay, image: $image, mask: $exact, white: $white}
  confidence: {use: measure.confidence, mask: $found.mask, probability: $found.probability}
outputs:
  mask: {from: $exact, about: Set on the object.}
  alpha: {from: $soft.alpha, about: 'How much of each pixel the object covers, from 0 to 1.'}
  cutout: {from: $soft.cutout, about: The object on a transparent background.}
  overlay: {from: $overlay, about: The photograph with the object picked out.}
  confidence: {from: $confidence, about: 'From 0 to 1: the IoU to expect. Review the lowest first.'}
