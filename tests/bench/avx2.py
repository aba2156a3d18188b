"""How much of its speed each job keeps when Highway is held to AVX2."""

import csv
import os
from unittest import mock

import middlebury
from measure import REPEATS, Row

PHOTOS = 8

# A manifest, its columns that are inputs, an output, and the call.
JOBS = {
    "grabcut-classic": ("grabcut50.csv", "image box", "mask", "grabcut-classic"),
    "grabcut": ("grabcut50.csv", "image box", "mask", "grabcut"),
    "grabcut, large photos": ("large.csv", "image box", "mask", "grabcut"),
    "matting": ("matting.csv", "image trimap", "alpha", "matting"),
    "kmeans": ("bsds.csv", "image", "labels", "kmeans k=16 iterations=20 tolerance=0"),
    "kmeans, texture": ("bsds.csv", "image", "labels",
                        "kmeans k=16 iterations=20 tolerance=0 features=texture"),
    "gmm": ("bsds.csv", "image", "labels", "gmm components=5 iterations=20 tolerance=0"),
    "mean-shift": ("bsds.csv", "image", "filtered",
                   "mean-shift features=rgb spatial=8 range=16 iterations=5"),
    "superpixels": ("bsds.csv", "image", "labels", "superpixels"),
    "felzenszwalb": ("bsds.csv", "image", "labels", "felzenszwalb"),
    "regions": ("bsds.csv", "image", "labels", "regions"),
    "normalized-cuts": ("bsds.csv", "image", "labels", "normalized-cuts"),
    "scribbles": ("graz.csv", "image seeds", "labels", "scribbles"),
}


def manifest(bench, name, columns):
    def cell(photo, column):
        return " ".join(map(str, photo["box"])) if column == "box" else bench.data / photo[column]

    lines = [[cell(photo, column) for column in columns] for photo in bench.photos(name)[:PHOTOS]]
    with open(bench.scratch / "avx2.csv", "w", newline="") as file:
        csv.writer(file).writerows([columns, *lines])
    return "avx2.csv"


def row(bench, job, *call):
    def seconds(environment):
        with mock.patch.dict(os.environ, environment):
            return sum(bench.kerf(*call, "--threads", 1)[0])

    turns = [(seconds({}), seconds({"KERF_SIMD": "avx2"})) for _ in range(REPEATS)]
    widest, avx2 = map(min, zip(*turns))
    return Row(f"{job}, on AVX2", 100 * widest / avx2, "%", None, 70)


def rows(bench):
    for job, (name, columns, output, call) in JOBS.items():
        yield row(bench, job, "batch", *call.split(), "-o", output + "=avx2/{item}.npy",
                  "--manifest", manifest(bench, name, columns.split()))
    energy = middlebury.tsukuba(bench.data).save(bench.scratch)
    for solver, iterations in (("expansion", 3), ("trws", 50)):
        yield row(bench, solver, "run", "solve-mrf", *energy, f"solver={solver}",
                  f"iterations={iterations}", "-o", "energy")
