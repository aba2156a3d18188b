"""kerf's side of python.py, for the Python that the module was built for. It prints JSON."""

import json
import sys
import timeit
from functools import partial
from pathlib import Path

import kerf
import numpy as np

REPEATS = 3
CALLS = 10_000
IDLE = """kerf: 1
inputs: {image: image, box: box, gamma: {type: float, default: 1}}
nodes: {same: $image}
outputs: {a: $same, b: $same, c: $same, d: $same, gamma: $gamma}
"""


def best_seconds(call, number=1):
    return min(timeit.repeat(call, number=number, repeat=REPEATS)) / number


def resident_kilobytes():
    return int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0])


def call_costs():
    """The pipeline is called as grabcut is, but has no node, and so is all overhead."""
    Path("idle.yaml").write_text(IDLE)
    large = np.zeros((4000, 6000, 3), np.uint8)
    return {
        "a call, with a photo and five outputs": best_seconds(
            lambda: kerf.run("idle.yaml", image=large, box=(1, 2, 3, 4), gamma=2), 1000
        ),
        "a call, with two numbers": best_seconds(lambda: kerf.basic.add(1, 2), 1000),
    }


def growth():
    image = np.random.default_rng(0).integers(0, 255, (32, 32, 3), np.uint8)
    sizes = []
    for calls in (CALLS // 10, CALLS):
        for _ in range(calls):
            kerf.kmeans(image.copy(), k=3, iterations=3, outputs=["labels", "model"])
        sizes.append(resident_kilobytes())
    return sizes[1] - sizes[0]


def pipeline_seconds(photos):
    seconds = {"grabcut": 0.0, "kmeans": 0.0, "felzenszwalb": 0.0}
    for photo in photos:
        image = kerf.read(photo["image"])
        for name, call in {
            "grabcut": partial(kerf.grabcut, image, photo["box"], outputs="mask"),
            "kmeans": partial(kerf.kmeans, image, 16, iterations=20, tolerance=0, outputs="labels"),
            "felzenszwalb": partial(kerf.felzenszwalb, image, outputs="labels"),
        }.items():
            seconds[name] += best_seconds(call)
    return seconds


def main():
    figures = {"calls": call_costs()}
    kerf.set_threads(1)
    figures |= {"growth": growth(), "pipelines": pipeline_seconds(json.load(sys.stdin))}
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
