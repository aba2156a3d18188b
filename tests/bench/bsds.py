"""Times and scores segmentations of the BSDS photographs: kerf's own, and those of peers.

    bsds.py BUILD DATA PIPELINE [NAME=VALUE...]

prints a pipeline's time and its mean scores.
"""

import csv
import json
import sys
import tempfile
from dataclasses import dataclass, fields
from pathlib import Path
from statistics import fmean

import numpy as np

from measure import Bench, timed


@dataclass
class Scores:
    """The outputs of measure.segmentation, as means over the photographs."""
    covering: float
    pri: float
    voi: float
    asa: float
    boundary_recall: float
    count: float

    def __str__(self):
        return (f"covering {self.covering:.3f}, PRI {self.pri:.3f}, VOI {self.voi:.2f}, "
                f"ASA {self.asa:.4f}, recall {self.boundary_recall:.3f}, {self.count:.0f} regions")


def photos(bench, every=1):
    return bench.photos("bsds.csv")[::every]


def manifest(bench, rows):
    path = bench.scratch / "bsds.csv"
    with open(path, "w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


def output_path(bench, photo, output="labels"):
    return bench.scratch / output / f"{Path(photo['image']).stem}.npy"


def batch(bench, pipeline, *settings, every=1, output="labels"):
    """The arguments that run a pipeline on one thread, and leave an output at `output_path`."""
    images = manifest(bench, [{"image": photo["image"]} for photo in photos(bench, every)])
    return ("batch", pipeline, "--manifest", images, *settings, "--threads", 1,
            "-o", f"{output}={output}/{{stem}}.npy")


def seconds(bench, pipeline, *settings, every=1, output="labels"):
    """The mean `seconds.compute` of a photograph, best of three."""
    arguments = batch(bench, pipeline, *settings, every=every, output=output)
    return bench.compute_seconds(*arguments) / len(photos(bench, every))


def scores(bench, every=1):
    """Those of the labels that kerf or a peer left last."""
    rows = [{"labels": output_path(bench, photo), "truth": photo["truth"]}
            for photo in photos(bench, every)]
    names = [field.name for field in fields(Scores)]
    bench.kerf("batch", "measure.segmentation", "--manifest", manifest(bench, rows),
               *(word for name in names for word in ("-o", name)))
    report = (bench.scratch / "report.jsonl").read_text().splitlines()
    values = [json.loads(line)["values"] for line in report]
    return Scores(*(fmean(item[name] for item in values) for name in names))


def run(bench, pipeline, *settings, every=1):
    """A pipeline's seconds for a photograph, and its scores."""
    return seconds(bench, pipeline, *settings, every=every), scores(bench, every)


def run_peer(bench, read, segment, every=1):
    """The same for `segment(read(path))`, which gives labels. Only `segment` is timed."""
    times = []
    for photo in photos(bench, every):
        taken, labels = timed(segment, read(photo["image"]))
        times.append(taken)
        output_path(bench, photo).parent.mkdir(exist_ok=True)
        np.save(output_path(bench, photo), labels)
    return fmean(times), scores(bench, every)


def main(build, data, pipeline, *settings):
    if Path(pipeline).is_file():
        pipeline = Path(pipeline).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(build).resolve(), Path(data).resolve(), Path(scratch))
        taken, found = run(bench, pipeline, *settings)
    print(f"{1000 * taken:.2f} ms a photo, {found}")


if __name__ == "__main__":
    main(*sys.argv[1:])
