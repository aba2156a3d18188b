"""Superpixels beside OpenCV's SLIC, and the steps of counting objects beside the fastest peer."""

import json
from pathlib import Path

import cv2
import numpy as np
import skimage
from scipy import ndimage
from skimage import morphology, segmentation
from skimage.measure import regionprops_table

import bsds
from measure import REPEATS, Row, best_seconds

COINS = Path(skimage.__file__).parent / "data/coins.png"


def opencv_slic(image):
    """About 600, with its default of ten iterations."""
    lab = cv2.cvtColor(image, cv2.COLOR_BGR2Lab)
    slic = cv2.ximgproc.createSuperpixelSLIC(lab, cv2.ximgproc.SLIC, 16, 20)
    slic.iterate()
    slic.enforceLabelConnectivity()
    return slic.getLabels()


def superpixel_rows(bench):
    cv2.setNumThreads(1)
    seconds, scores = bsds.run(bench, "superpixels")
    peer, peer_scores = bsds.run_peer(bench, cv2.imread, opencv_slic)
    yield Row("superpixels speed", peer / seconds, "x", 12, 20,
              f"{1000 * seconds:.2f} ms a photo; OpenCV {1000 * peer:.0f} ms")
    yield Row("superpixels ASA", 100 * scores.asa, "%", 96.3, 96.8,
              f"{scores.asa:.4f} with {scores.count:.0f}; "
              f"OpenCV {peer_scores.asa:.4f} with {peer_scores.count:.0f}")


def touching_discs(side=1536, cell=64):
    """A pair of overlapping discs in each cell of a lattice, under a ramp of light and in noise."""
    random = np.random.default_rng(0)
    mask = np.zeros((side, side), np.uint8)
    for y in range(cell // 2, side, cell):
        for x in range(cell // 2, side, cell):
            turn = np.exp(2j * np.pi * random.random())
            for way in (turn, -turn):
                radius = int(random.integers(10, 16))
                at = complex(x, y) + 0.85 * radius * way
                cv2.circle(mask, (round(at.real), round(at.imag)), radius, 1, cv2.FILLED)
    image = 100 * mask + np.linspace(30, 110, side) + random.normal(0, 8, mask.shape)
    return image.clip(0, 255).astype(np.uint8), mask, 2 * (side // cell) ** 2


def opencv_count(image):
    """OpenCV's usual recipe, which is told the sizes, and takes local maxima for h-maxima."""
    flat = cv2.morphologyEx(cv2.GaussianBlur(image, (0, 0), 1), cv2.MORPH_TOPHAT,
                            np.ones((41, 41), np.uint8))
    mask = cv2.threshold(flat, 0, 255, cv2.THRESH_OTSU)[1]
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    peaks = (depth == cv2.dilate(depth, np.ones((15, 15), np.uint8))) & (mask > 0)
    count, seeds = cv2.connectedComponents(peaks.view(np.uint8))
    seeds[mask == 0] = count
    heights = cv2.cvtColor(cv2.convertScaleAbs(depth, alpha=8), cv2.COLOR_GRAY2BGR)
    return cv2.watershed(heights, seeds)


def race(bench, job, node, inputs, output, peers):
    """Against the fastest of the peers. Each side has its best of several runs in one process."""
    for name, value in inputs.items():
        if isinstance(value, np.ndarray):
            np.save(bench.scratch / f"{name}.npy", value)
    cells = [f"{name}.npy" if isinstance(value, np.ndarray) else str(value)
             for name, value in inputs.items()]
    lines = [["run", *inputs]] + [[str(run), *cells] for run in range(REPEATS + 1)]
    (bench.scratch / "race.csv").write_text("".join(",".join(line) + "\n" for line in lines))
    seconds = min(bench.kerf("batch", node, "--manifest", "race.csv", "--threads", 1,
                             "-o", f"{output}=race/{{run}}.npz")[0])
    peer, name = min((best_seconds(call, repeats=REPEATS if name == "OpenCV" else 1), name)
                     for name, call in peers.items())
    return Row(job, peer / seconds, "x", None, 2,
               f"{1000 * seconds:.1f} ms; {name} {1000 * peer:.1f} ms")


def count_of(bench, image):
    bench.kerf("run", "count-objects", f"image={image}", "-o", "count")
    return json.loads((bench.scratch / "report.jsonl").read_text())["values"]["count"]


def object_rows(bench):
    cv2.setNumThreads(1)
    image, mask, truth = touching_discs()
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    seeds = cv2.connectedComponents((depth > 9).view(np.uint8))[1]
    labels = cv2.connectedComponents(mask)[1]
    color = cv2.cvtColor(image, cv2.COLOR_GRAY2BGR)
    edges = cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    ball = np.linalg.norm(np.indices((128,) * 3) % 32 - 15.5, axis=0) < 17

    yield race(bench, "connected components", "regions.components",
               {"labels": mask > 0, "connectivity": 8}, "labels",
               {"OpenCV": lambda: cv2.connectedComponents(mask),
                "SciPy": lambda: ndimage.label(mask, np.ones((3, 3)))})
    yield race(bench, "distance transform", "regions.distance", {"mask": mask > 0}, "distance",
               {"OpenCV": lambda: cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)})
    yield race(bench, "distance transform, 3-D", "regions.distance", {"mask": ball}, "distance",
               {"SciPy": lambda: ndimage.distance_transform_edt(ball)})
    yield race(bench, "h-maxima", "regions.maxima", {"heights": depth}, "seeds",
               {"scikit-image": lambda: morphology.h_maxima(depth, 1)})
    yield race(bench, "watershed of distances", "regions.watershed",
               {"heights": -depth, "seeds": seeds, "mask": mask > 0, "connectivity": 4}, "labels",
               {"scikit-image": lambda: segmentation.watershed(-depth, seeds, mask=mask)})
    yield race(bench, "watershed of noisy edges", "regions.watershed",
               {"heights": edges, "seeds": seeds, "connectivity": 4}, "labels",
               {"OpenCV": lambda: cv2.watershed(color, seeds.copy())})
    yield race(bench, "region table", "measure.regions",
               {"labels": labels, "image": image, "background": True}, "table",
               {"scikit-image": lambda: regionprops_table(
                   labels, image, ("area", "centroid", "bbox", "intensity_mean"))})
    yield race(bench, "count-objects speed", "count-objects", {"image": image}, "labels",
               {"OpenCV": lambda: opencv_count(image)})
    for job, path, expected in (("discs", "image.npy", truth), ("coins", COINS, 24)):
        count = count_of(bench, path)
        yield Row(f"count-objects, {job} miscounted", abs(count - expected), "", 0, 0,
                  f"{count} of {expected}", less_is_better=True)
