kerf: 1
about: Minimise sum unary[p, l_p] + sum weight[p, q] * pairwise[l_p, l_q], given as arrays.
inputs:
  unary: {type: unary, about: "(H, W, L), (Z, H, W, L) or (N, L). Infinity forbids a label."}
  pairwise:
    type: array
    optional: true
    about: (L, L), first indexed by the edge's origin, or a table for each edge. Absent, it is Potts.
  weights:
    type: array
    optional: true
    about: >-
      (2, H, W) or (4, H, W) for the edges to the right, down, down-right and down-left;
      (3, Z, H, W) for +x, +y and +z; or (E). Absent, they are 1.
  edges: {type: array, optional: true, about: "(E, 2): the nodes that a general graph joins."}
  solver:
    type: text
    default: auto
    choices: [auto, min-cut, qpbo, expansion, swap, trws, bp, mean-field, icm, gibbs, annealing]
    about: >-
      The method. auto is exact whenever an exact method applies. Where a move of expansion or swap
      is not submodular, it is truncated or solved in part by QPBO, and never raises the energy.
  iterations: {type: int, optional: true, min: 1, about: "The most sweeps, or cycles over all labels."}
  start: {type: labels, optional: true, about: A labelling to start from.}
  tolerance: {type: float, optional: true, min: 0, max: 1,
              about: Stop when an iteration gains no more than this fraction.}
  seed: {type: int, default: 0, min: 0, about: For the solvers that draw random numbers.}
  temperature: {type: float, default: 1, min: 1.0e-30, max: 1.0e+30,
                about: Marginals are those of exp(-energy / temperature).}
  clip: {type: bool, default: false, about: Let min-cut clip non-submodular terms.}
nodes:
  term: {use: energy.pairwise, like: $unary, weights: $weights, edges: $edges, costs: $pairwise}
  solve: {use: inference.solve, unary: $unary, pairwise: $term, solver: $solver,
          iterations: $iterations, start: $start, tolerance: $tolerance, seed: $seed,
          temperature: $temperature, clip: $clip}
outputs:
  labels: {from: $solve.labels, about: The best labelling found.}
  energy: {from: $solve.energy, about: Its energy.}
  bound: {from: $solve.bound, about: No labelling has less energy than this.}
  marginals:
    from: $solve.marginals
    on_request: true
    about: >-
      The probability of each label at every pixel. bp passes sum-product messages for these, and
      max-product ones for its labels.
  history: {from: $solve.history, about: The energy after each iteration.}
  solver: {from: $solve.solver, about: The method that was used.}
  proven: {from: $solve.proven, about: Where the labels are known to be those of one optimum.}
