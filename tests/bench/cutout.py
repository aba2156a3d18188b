"""GrabCut beside OpenCV, and its min-cut beside Boykov-Kolmogorov."""

import json
import subprocess
from pathlib import Path

import cv2
import numpy as np
from scipy.stats import spearmanr

from measure import Row, timed


def error_percent(mask, photo):
    """Wrong pixels as a share of the box. Pixels whose truth is 128 are not scored."""
    truth = cv2.imread(photo["truth"], cv2.IMREAD_GRAYSCALE)
    wrong = np.count_nonzero(np.where(mask, truth == 0, truth == 255))
    return 100 * wrong / (photo["box"][2] * photo["box"][3])


def opencv_grabcut(photo):
    """The seconds of the call alone, and the mask."""
    cv2.setNumThreads(1)
    cv2.setRNGSeed(0)
    image = cv2.imread(photo["image"])
    marks = np.zeros(image.shape[:2], np.uint8)
    seconds, _ = timed(cv2.grabCut, image, marks, photo["box"], None, None, 5,
                       cv2.GC_INIT_WITH_RECT)
    return seconds, (marks == cv2.GC_FGD) | (marks == cv2.GC_PR_FGD)


def classic_batch(bench):
    return ("batch", "grabcut-classic", "--manifest", bench.data / "grabcut50.csv",
            "-o", "mask=masks/{stem}.png")


def cutout_rows(bench):
    photos = bench.photos("grabcut50.csv")
    peer_seconds, peer_masks = zip(*map(opencv_grabcut, photos))
    peer_errors = list(map(error_percent, peer_masks, photos))
    peer = sum(peer_seconds)
    seconds = bench.compute_seconds(*classic_batch(bench), "--threads", 1)
    direct = bench.program("bench_direct", photos)["seconds"]
    masks = [cv2.imread(str(bench.scratch / "masks" / f"{Path(p['image']).stem}.png"), 0) > 0
             for p in photos]
    milliseconds = 1000 / len(photos)
    yield Row("grabcut-classic speed", peer / seconds, "x", 15, 30,
              f"{seconds * milliseconds:.1f} ms a photo; "
              f"OpenCV {peer * milliseconds:.0f} ms")
    yield Row("grabcut-classic error", np.mean(list(map(error_percent, masks, photos))), "%",
              9.5, 8.8, f"OpenCV {np.mean(peer_errors):.2f}%", less_is_better=True)
    yield Row("the YAML's time over that of direct calls", seconds / direct, "x", 1.1, None,
              less_is_better=True)
    best = bench.compute_seconds("batch", "grabcut", *classic_batch(bench)[2:], "--threads", 1)
    yield Row("grabcut speed", peer / best, "x", 5, 15,
              f"{best * milliseconds:.1f} ms a photo; OpenCV {peer * milliseconds:.0f} ms")


def scores(bench, manifest):
    command = "eval", "grabcut", "--manifest", bench.data / manifest, "--json"
    return json.loads(subprocess.check_output([bench.build / "bin/kerf", *command]))


def accuracy_rows(bench):
    for manifest, floor, goal in ("grabcut50.csv", 4.4, 3.0), ("voc.csv", 14, 8.8):
        yield Row(f"grabcut error, {manifest}", scores(bench, manifest)["mean"]["error"], "%",
                  floor, goal, less_is_better=True)
    loose = scores(bench, "loose.csv")
    yield Row("grabcut IoU, loose.csv", loose["mean"]["iou"], "", 0.75, 0.83)
    pairs = [(item["confidence"], item["iou"]) for item in loose["items"]]
    yield Row("confidence, rank correlation with the IoU", spearmanr(pairs)[0], "", 0.6, None)
    yield Row("grabcut IoU, strokes50.csv", scores(bench, "strokes50.csv")["mean"]["iou"], "",
              0.78, 0.85)


def min_cut_rows(bench):
    seconds = bench.program("bench_min_cut", bench.photos("grabcut50.csv"))
    yield Row("grid min-cut, cold", seconds["bk"] / seconds["kerf_cold"], "x", 8, 16,
              f"BK {seconds['bk']:.1f} s in all")
    yield Row("grid min-cut, warm", seconds["bk"] / seconds["kerf_warm"], "x", None, None)
    yield Row("grid min-cut, seeds only", seconds["bk_seeds"] / seconds["kerf_seeds"], "x", 1, 4,
              f"BK {seconds['bk_seeds']:.1f} s in all")
