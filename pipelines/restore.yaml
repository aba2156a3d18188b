kerf: 1
about: Remove noise from a picture or volume, and fill the pixels that are not known.
inputs:
  image: {type: image, about: The damaged picture or volume.}
  known: {type: mask, optional: true, about: "Set on the pixels that are not damaged. Absent, all are."}
  noise: {type: float, optional: true, min: 0, max: 1000000,
          about: "Its standard deviation, where white is 255; 0 only fills. Absent, it is estimated."}
  strength: {type: float, default: 1, min: 0.001, max: 1000, about: Higher is smoother.}
  solver:
    type: text
    default: trws
    choices: [auto, swap, trws, bp, mean-field, icm, gibbs, annealing]
    about: The method that minimises each round's energy.
  iterations: {type: int, default: 1, min: 1, about: "The most sweeps, or cycles, in each round."}
  white: {type: float, optional: true, min: 0, about: The stored number that means white.}
nodes:
  colors: {use: features.color, image: $image, white: $white, mask: $known}
  level:
    choose: $noise
    cases:
      given: {use: basic.add, a: $noise, b: 0}
      absent: {use: energy.noise, observed: $colors, known: $known}
  rough: {use: energy.first_estimate, observed: $colors, known: $known, noise: $level}
  refine:
    repeat: 4
    carry:
      estimate: {first: $rough, next: $better}
    nodes:
      terms: {use: energy.corrections, observed: $colors, known: $known, noise: $level,
              estimate: $estimate, strength: $strength, round: $round}
      channels:
        each: {unary: $terms.unary, pairwise: $terms.pairwise}
        nodes:
          solve: {use: inference.solve, unary: $unary, pairwise: $pairwise, solver: $solver,
                  iterations: $iterations}
      better: {use: energy.correct, estimate: $estimate, steps: $terms.steps, labels: $channels}
  result: {use: energy.restored, image: $image, observed: $colors, estimate: $refine, known: $known}
outputs:
  restored: {from: $result, about: "The picture in its own dtype, with its alpha."}
  noise: {from: $level, about: "The noise that was assumed, where white is 255."}
