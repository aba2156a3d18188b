"""Expansion, swap and the 3-D min-cut, beside Boykov-Kolmogorov."""

import json
import platform
import subprocess

import numpy as np

import middlebury
from measure import REPEATS, Row

SIDE, RADIUS, POTTS = 256, 80, 0.5


def run_peer(bench, job, arrays, *numbers):
    file = bench.scratch / "peer.floats"
    with open(file, "wb") as stream:
        for array in arrays:
            np.asarray(array, np.float32).tofile(stream)
    program = bench.build / "tests/bench/bench_moves"
    result = json.loads(subprocess.check_output([program, job, file, *map(str, numbers)]))
    return result["seconds"], result["energy"]


def expansion_on_bk(bench, energy, cycles=3):
    """The seconds, and the energy reached. `energy` is a metric one from middlebury.py."""
    arrays = energy.unary, energy.pairwise, energy.weights
    return run_peer(bench, "expansion", arrays, *energy.unary.shape, cycles)


def solve_call(*arguments):
    return "run", "solve-mrf", *arguments, "-o", "energy", "--threads", "1"


def solve(bench, *arguments, repeats=REPEATS):
    """The best `seconds.compute`, and the energy."""
    seconds = min(bench.kerf(*solve_call(*arguments))[0][0] for _ in range(repeats))
    return seconds, json.loads((bench.scratch / "report.jsonl").read_text())["values"]["energy"]


def rows(bench):
    tsukuba = middlebury.tsukuba(bench.data)
    peer, peer_energy = expansion_on_bk(bench, tsukuba)
    seconds, energy = solve(bench, *tsukuba.save(bench.scratch), "solver=expansion",
                            "iterations=3")
    yield Row("expansion, tsukuba", peer / seconds, "x", 3, 6,
              f"{seconds * 1e3:.0f} ms; expansion on BK {peer * 1e3:.0f} ms")

    def above_optimum(value):
        return 100 * (value / middlebury.TSUKUBA_OPTIMUM - 1)

    yield Row("expansion, tsukuba, energy above the optimum", above_optimum(energy), "%",
              above_optimum(371200), None, f"{energy:.0f}; on BK {peer_energy:.0f}", True)
    seconds, energy = solve(bench, *tsukuba.save_as_list(bench.scratch), "solver=expansion",
                            "iterations=3")
    yield Row("expansion, tsukuba as an edge list", peer / seconds, "x", None, None,
              f"{seconds * 1e3:.0f} ms; energy {energy:.0f}")
    for problem in tsukuba, middlebury.venus(bench.data), middlebury.penguin(bench.data):
        arrays = problem.save(bench.scratch)
        for solver in "expansion", "swap":
            seconds, energy = solve(bench, *arrays, f"solver={solver}", repeats=1)
            yield Row(f"{solver}, {problem.name}, to the end", seconds, " s", None, None,
                      f"energy {energy:.0f}")


def noisy_ball():
    axis = (np.arange(SIDE) - (SIDE - 1) / 2) ** 2
    inside = axis[:, None, None] + axis[:, None] + axis <= RADIUS ** 2
    image = inside + np.random.default_rng(0).standard_normal(inside.shape, np.float32)
    return np.stack([image ** 2, (image - 1) ** 2], axis=-1)


def volume_on_bk(bench, unary):
    """It takes long, so the build folder keeps the result for this machine."""
    cache = bench.build / f"tests/bench/volume-on-bk-{platform.node()}.json"
    if not cache.exists():
        cache.write_text(json.dumps(run_peer(bench, "volume", [unary], SIDE, POTTS)))
    return json.loads(cache.read_text())


def volume_rows(bench):
    unary = noisy_ball()
    peer, peer_energy = volume_on_bk(bench, unary)
    np.save(bench.scratch / "ball.npy", unary)
    np.save(bench.scratch / "potts.npy", POTTS * (1 - np.eye(2, dtype=np.float32)))
    ball = "unary=ball.npy", "pairwise=potts.npy", "solver=min-cut"
    seconds, energy = solve(bench, *ball)
    peak = bench.peak_bytes(*solve_call(*ball))
    if abs(energy - peer_energy) > 1e-7 * peer_energy:
        raise RuntimeError(f"kerf's cut has the energy {energy}, and BK's {peer_energy}.")
    yield Row("3-D min-cut", peer / seconds, "x", 8, 16, f"{seconds:.2f} s; BK {peer:.1f} s")
    yield Row("3-D min-cut, bytes a voxel beyond the inputs", (peak - unary.nbytes) / SIDE ** 3, "",
              64, 40, less_is_better=True)
