"""`grabcut` on photographs of many megapixels: time, memory, and the outline at full resolution.

OpenCV takes nine minutes for the set, so it runs on the smallest photograph alone, and its times
for the others are scaled from PEER_SECONDS. With KERF_BENCH_SLOW_PEERS=1 it runs on all.
"""

import os
from pathlib import Path

import cv2
import numpy as np

from cutout import opencv_grabcut
from measure import Row

PEER_SECONDS = (12, 213, 327)  # OpenCV 5.0 on large.csv, in one run on one machine.


def peer_seconds(photos):
    if os.environ.get("KERF_BENCH_SLOW_PEERS"):
        return [opencv_grabcut(photo)[0] for photo in photos]
    pace = opencv_grabcut(photos[0])[0] / PEER_SECONDS[0]
    return [pace * seconds for seconds in PEER_SECONDS]


def command(bench, image, box):
    return ("run", "grabcut", f"image={image}", "box=" + ",".join(map(str, box)),
            "-o", f"mask={bench.scratch / 'large.png'}", "--threads", "1")


def last_mask(bench):
    return cv2.imread(str(bench.scratch / "large.png"), cv2.IMREAD_GRAYSCALE) > 0


def mask_of(bench, pixels, box):
    np.save(bench.scratch / "large.npy", pixels)
    bench.kerf(*command(bench, "large.npy", box))
    return last_mask(bench)


def quarter_iou(bench, photo, full):
    """Against the mask of a copy with a quarter of the width and height, scaled up."""
    image = cv2.cvtColor(cv2.imread(photo["image"]), cv2.COLOR_BGR2RGB)
    small = cv2.resize(image, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    mask = mask_of(bench, small, [bound / 4 for bound in photo["box"]])
    grown = cv2.resize(np.uint8(mask) * 255, full.shape[::-1]) > 127
    return np.count_nonzero(grown & full) / np.count_nonzero(grown | full)


def composite(height, width):
    """A mottled, wavy body with ten wires of 3 pixels, half of them bent, on a mottled ground."""
    random = np.random.default_rng(width)
    middle, radius = complex(width, height) / 2, min(height, width) / 4

    def corners(points):
        return [np.int32(np.column_stack([points.real, points.imag]).round())]

    def mottled(color, amount, cell):
        spots = random.standard_normal((height // cell, width // cell, 3), np.float32)
        return cv2.resize(np.float32(color) + amount * spots, (width, height))

    turn = np.linspace(0, 2 * np.pi, 4000)
    waves = 1 + 0.15 * np.sin(3 * turn + 1) + 0.07 * np.sin(7 * turn) + 0.02 * np.sin(31 * turn)
    body, lines = np.zeros((2, height, width), np.uint8)
    cv2.fillPoly(body, corners(middle + radius * waves * np.exp(1j * turn)), 1)
    for wire in range(10):
        way = wire * np.pi / 5 + wire % 2 * random.uniform(-1, 1) * np.linspace(0, 1, 100)
        path = 0.6 * np.exp(1j * way[0]) + 0.012 * np.exp(1j * way).cumsum()
        cv2.polylines(lines, corners(middle + radius * path), False, 1)
    wires = cv2.dilate(lines, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))) > body
    truth = (body > 0) | wires
    image = np.where(truth[..., None], mottled((200, 90, 40), 12, 60),
                     mottled((70, 150, 120), 15, 300))
    image += 8 * random.standard_normal(image.shape, np.float32)
    return np.uint8(image.clip(0, 255)), truth, wires


def outline_percent(a, b):
    """How much of either's outline is within 2 pixels of the other's: the lower of the two."""
    a, b = (mask > cv2.erode(np.uint8(mask), None) for mask in (a, b))
    disc = np.uint8(np.hypot(*np.mgrid[-2:3, -2:3]) <= 2)
    return min(100 * cv2.dilate(np.uint8(to), disc)[of].mean() for of, to in ((a, b), (b, a)))


def composite_scores(bench, shape):
    image, truth, wires = composite(*shape)
    x, y, width, height = cv2.boundingRect(np.uint8(truth))
    mask = mask_of(bench, image, (x - 20, y - 20, width + 40, height + 40))
    return outline_percent(mask, truth), 100 * mask[wires].mean()


def rows(bench):
    photos = bench.photos("large.csv")
    peers = peer_seconds(photos)
    times, ious, shapes = [], [], []
    for photo, peer in zip(photos, peers):
        times.append(bench.compute_seconds(*command(bench, photo["image"], photo["box"])))
        full = last_mask(bench)
        ious.append(quarter_iou(bench, photo, full))
        shapes.append(full.shape)
        yield Row(f"grabcut, {Path(photo['image']).stem}, {full.size / 1e6:.1f} megapixels",
                  peer / times[-1], "x", None, None,
                  f"{1000 * times[-1]:.0f} ms; OpenCV {peer:.0f} s")
    yield Row("grabcut, large photos", sum(peers) / sum(times), "x", 100, 300,
              f"OpenCV {sum(peers):.0f} s in all")
    yield Row("a quarter-size copy, least IoU", min(ious), "", 0.97, None)
    peak = bench.peak_bytes(*command(bench, photos[-1]["image"], photos[-1]["box"]))
    yield Row("grabcut memory, bytes a pixel", peak / np.prod(shapes[-1]), "", 40, 20,
              less_is_better=True)
    outline, wires = np.min([composite_scores(bench, shape) for shape in shapes], axis=0)
    yield Row("composites, outline within 2 pixels", outline, "%", 95, None, "the worst of three")
    yield Row("composites, pixels of 3-pixel wires found", wires, "%", 90, None)
