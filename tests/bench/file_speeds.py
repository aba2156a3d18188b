"""Reading and writing pictures and stacks, beside OpenCV and tifffile."""

import json

import cv2
import numpy as np
import tifffile
from measure import REPEATS, Row, best_seconds

STACK_SHAPE = 128, 512, 512
COPY = "kerf: 1\ninputs: {{given: {}}}\nnodes: {{same: $given}}\noutputs: {{copy: $same}}\n"


def kerf_seconds(bench, *arguments):
    """Those of reading and of writing, each in a new process."""
    runs = []
    for _ in range(REPEATS):
        bench.kerf("run", *arguments, "--threads", 1)
        runs.append(json.loads((bench.scratch / "report.jsonl").read_text())["seconds"])
    return min(run["read"] for run in runs), min(run["write"] for run in runs)


def beside(job, seconds, peer, peer_seconds):
    return Row(job, peer_seconds / seconds, "x", None, None,
               f"{1000 * seconds:.1f} ms; {peer} {1000 * peer_seconds:.1f} ms")


def picture_rows(bench):
    """At 24 megapixels. Both read the file that OpenCV wrote."""
    cv2.setNumThreads(1)
    photo = cv2.imread(bench.photos("large.csv")[2]["image"])
    truth = cv2.imread(bench.photos("grabcut50.csv")[1]["truth"], 0)
    mask = np.uint8(cv2.resize(truth, photo.shape[1::-1]) > 127) * 255
    cutout = np.dstack([photo, mask]) & mask[..., None]
    for name, kind, pixels, extension in [
            ("a JPEG", "image", photo, "jpg"), ("a photo in PNG", "image", photo, "png"),
            ("a cut-out in PNG", "image", cutout, "png"),
            ("a mask in PNG", "mask", mask, "png")]:
        file = str(bench.scratch / f"given.{extension}")
        peer_write = best_seconds(cv2.imwrite, file, pixels)
        (bench.scratch / "copy.yaml").write_text(COPY.format(kind))
        read, write = kerf_seconds(bench, "copy.yaml", f"given={file}", "-o", f"copy=c.{extension}")
        yield beside(f"reading {name}", read, "OpenCV",
                     best_seconds(cv2.imread, file, cv2.IMREAD_UNCHANGED))
        yield beside(f"writing {name}", write, "OpenCV", peer_write)


def stack_rows(bench):
    z, y, x = np.ogrid[tuple(slice(-1, 1, side * 1j) for side in STACK_SHAPE)]
    inside = x * x + y * y + z * z < 0.5
    scan = np.uint16(1000 * inside + np.random.default_rng(0).integers(0, 200, STACK_SHAPE))
    source, target = bench.scratch / "scan.tif", bench.scratch / "labels.tif"
    for name, options in ("plain", {}), ("deflated", {"compression": "zlib"}):
        tifffile.imwrite(source, scan, imagej=True, metadata={"axes": "ZYX"}, **options)
        read, write = kerf_seconds(bench, "threshold", f"image={source}", "levels=600",
                                   "-o", f"labels={target}")
        yield beside(f"reading a {name} stack", read, "tifffile",
                     best_seconds(tifffile.imread, source, maxworkers=1))
    labels = tifffile.imread(target)
    if not np.array_equal(labels, inside):
        raise RuntimeError("kerf's labels are not the ball.")
    peer = best_seconds(tifffile.imwrite, target, labels, compression="zlib", maxworkers=1,
                        compressionargs={"level": 1})
    yield beside("writing its labels", write, "tifffile", peer)
