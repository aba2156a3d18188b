"""Message passing on the Middlebury energies, and the pipelines `stereo` and `restore`."""

import json

import cv2
import numpy as np
from skimage import data as samples
from skimage.restoration import denoise_tv_chambolle, inpaint_biharmonic

import middlebury
from measure import Row
from moves import expansion_on_bk


def solve(bench, arrays, iterations):
    """Runs TRW-S. Gives the energy and the bound."""
    bench.kerf("run", "solve-mrf", *arrays, "solver=trws", f"iterations={iterations}",
               "-o", "energy", "-o", "bound")
    values = json.loads((bench.scratch / "report.jsonl").read_text())["values"]
    return values["energy"], values["bound"]


def rows(bench):
    tsukuba = middlebury.tsukuba(bench.data)
    arrays = tsukuba.save(bench.scratch)
    peer, _ = expansion_on_bk(bench, tsukuba)
    seconds = bench.compute_seconds("run", "solve-mrf", *arrays, "solver=trws", "iterations=50",
                                    "-o", "energy", "-o", "bound", "--threads", 1)
    yield Row("TRW-S, tsukuba, 50 iterations", peer / seconds, "x", 3, 8,
              f"{seconds * 1e3:.0f} ms; expansion on BK {peer * 1e3:.0f} ms")
    for name, value in zip(("energy", "bound"), solve(bench, arrays, 600)):
        yield Row(f"TRW-S, 600 iterations, {name} off the optimum",
                  100 * abs(value / middlebury.TSUKUBA_OPTIMUM - 1), "%", 0.05, None,
                  f"{value:.0f}", less_is_better=True)


def run_on_arrays(bench, pipeline, output, arrays, *more):
    """The output, and the seconds on one thread."""
    for name, array in arrays.items():
        np.save(bench.scratch / f"{name}.npy", array)
    seconds = bench.compute_seconds("run", pipeline, *(f"{name}={name}.npy" for name in arrays),
                                    *more, "-o", f"{output}=result.npy", "--threads", 1)
    return np.load(bench.scratch / "result.npy"), seconds


def stereo_pairs(bench):
    """Each name, with the two pictures, the true disparity (0 if unknown) and how many to try."""
    for name, scale, disparities in ("tsukuba", 16, 16), ("venus", 8, 20):
        left, right = (middlebury.read(bench.data, f"{name}-im{side}", "RGB").astype(np.uint8)
                       for side in "LR")
        truth = middlebury.read(bench.data, f"{name}-truedispL", "L") / scale
        yield name, left, right, truth, disparities
    left, right, truth = samples.stereo_motorcycle()
    yield "motorcycle", left, right, np.where(np.isfinite(truth), truth, 0), 64


def stereo_rows(bench):
    errors = {}
    for name, left, right, truth, disparities in stereo_pairs(bench):
        found, seconds = run_on_arrays(bench, "stereo", "disparity", {"left": left, "right": right},
                                       f"disparities={disparities}")
        errors[name] = 100 * (abs(found - truth) > 1)[truth > 0].mean()
        yield Row(f"stereo, {name}, off by more than 1", errors[name], "%", None, None,
                  f"{seconds:.2f} s")
    yield Row("stereo, mean of tsukuba and venus", (errors["tsukuba"] + errors["venus"]) / 2, "%",
              2.6, 1.2, less_is_better=True)
    large = {side: cv2.resize(view, None, fx=4, fy=4, interpolation=cv2.INTER_CUBIC)
             for side, view in (("left", left), ("right", right))}
    found, seconds = run_on_arrays(bench, "stereo", "disparity", large, "disparities=256")
    yield Row("stereo, motorcycle enlarged 4 times, off by more than 4",
              100 * (abs(found[2::4, 2::4] / 4 - truth) > 1)[truth > 0].mean(), "%", None, None,
              f"{seconds:.1f} s for 6 megapixels and 256 disparities")


def restore_rows(bench):
    clean = samples.astronaut()

    def row(job, arrays, peer_name, peer, *more):
        found, seconds = run_on_arrays(bench, "restore", "restored", arrays, *more)
        before, after, rival = (cv2.PSNR(clean, np.clip(np.rint(image), 0, 255).astype(np.uint8))
                                for image in (arrays["image"], found, peer))
        return Row(f"restore, {job}, PSNR", after, " dB", None, None,
                   f"{seconds * 1e3:.0f} ms; before {before:.1f}; {peer_name} {rival:.1f}")

    for sigma in 10, 25:
        noise = np.random.default_rng(0).normal(0, sigma, clean.shape)
        noisy = np.clip(np.rint(clean + noise), 0, 255).astype(np.uint8)
        peer = denoise_tv_chambolle(noisy.astype(float), 0.8 * sigma, channel_axis=2)
        yield row(f"noise of {sigma}", {"image": noisy}, "total variation", peer)
    y, x = np.indices(clean.shape[:2])
    known = ((x + 2 * y) % 97 > 5) & ((3 * x - y) % 211 > 7)
    scratched = clean * known[..., None]
    yield row("scratches", {"image": scratched, "known": known}, "biharmonic",
              255 * inpaint_biharmonic(scratched, ~known, channel_axis=2), "noise=0")


def picture_rows(bench):
    yield from stereo_rows(bench)
    yield from restore_rows(bench)
