"""Plots energy against time for every solver, on two energies made from a photograph.

    plot_solvers.py KERF PHOTO PLOT.svg

Each point is the best of three whole runs of `solve-mrf` on one thread, with twice the iterations
of the point before.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

from measure import REPEATS
from middlebury import Energy, truncated

SOLVERS = ["min-cut", "qpbo", "expansion", "swap", "trws", "bp", "mean-field", "icm", "gibbs",
           "annealing"]
MARKERS = "*Dos^vPXph"
LONGEST = 0.15  # Seconds. A solver gets no more iterations after a run this long.


def restoration(photo, labels, noise, smoothness):
    """The photograph in `labels` grey levels, under Gaussian noise, in tenths of a nat."""
    gray = np.asarray(Image.open(photo).convert("L").resize((300, 200)))
    noisy = gray // (256 // labels) + np.random.default_rng(0).normal(0, noise, gray.shape)
    unary = np.round(5 * ((noisy[..., None] - np.arange(labels)) / noise) ** 2)
    return Energy(f"{labels}-labels", unary - unary.min(2, keepdims=True),
                  truncated(labels, 1, 3, smoothness), np.ones((2, *gray.shape)))


def run(kerf, arguments, report):
    subprocess.run([kerf, "run", "solve-mrf", *arguments, "temperature=4", "--threads", "1",
                    "--report", report, "-o", "energy", "-o", "bound", "-o", "history"],
                   check=True, stdout=subprocess.DEVNULL)
    item = json.loads(report.read_text())
    return item["seconds"]["compute"], item["values"]


def runs(kerf, arrays, solver, report):
    """Yields the seconds, the energy and the bound of longer and longer runs."""
    for iterations in 2 ** np.arange(12):
        arguments = [*arrays, f"solver={solver}", f"iterations={iterations}"]
        timed = [run(kerf, arguments, report) for _ in range(REPEATS)]
        seconds, values = min(timed, key=lambda result: result[0])
        yield seconds, values["energy"], values["bound"]
        settled = len(values["history"]) < iterations and solver != "annealing"
        if settled or seconds > LONGEST or values["energy"] <= values["bound"]:
            return


def panel(axes, kerf, energy, solvers, folder):
    arrays = energy.save(folder)
    curves = {name: np.array(list(runs(kerf, arrays, name, folder / "report"))) for name in solvers}
    bound = max(curve[:, 2].max() for curve in curves.values())
    for name, curve in curves.items():
        place = SOLVERS.index(name)
        axes.plot(1000 * curve[:, 0], 100 * (curve[:, 1] / bound - 1), marker=MARKERS[place],
                  color=f"C{place}", label=name, linewidth=1, clip_on=False,
                  markersize=12 if name == "min-cut" else 4.5)
    axes.set_xscale("log")
    axes.set_yscale("symlog", linthresh=0.01, linscale=0.5)
    axes.set_ylim(0, 200)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:g}")
    axes.set_xlabel("milliseconds")
    axes.grid(alpha=0.3)


def main(kerf, photo, plot):
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "kerf", "font.size": 9})
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.8), layout="constrained", sharey=True)
    with tempfile.TemporaryDirectory() as folder:
        panel(left, kerf, restoration(photo, 2, 0.8, 10), SOLVERS, Path(folder))
        panel(right, kerf, restoration(photo, 16, 2, 6), SOLVERS[2:], Path(folder))
    left.set(title="2 labels, Potts", ylabel="energy above the best lower bound, %")
    right.set(title="16 labels, truncated linear")
    right.legend(*left.get_legend_handles_labels(), loc=(1.02, 0.1), frameon=False)
    figure.savefig(plot, metadata={"Date": None})


if __name__ == "__main__":
    main(*sys.argv[1:])
