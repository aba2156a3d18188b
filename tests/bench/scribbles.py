"""Segmentation from marks, beside scikit-image's random walker, and the smoothing of labels."""

import warnings
from pathlib import Path

import numpy as np
import skimage
from PIL import Image
from scipy import ndimage
from skimage import segmentation

from measure import Row, timed

PEER_STEP = 5  # The random walker takes seconds a photo.


def read(path):
    return np.array(Image.open(path))


def result(bench, photo):
    return read(bench.scratch / "marks" / f"{Path(photo['image']).stem}.png")


def dice(labels, truth):
    return np.mean([2 * np.sum((labels == k) & (truth == k))
                    / (np.sum(labels == k) + np.sum(truth == k)) for k in np.unique(truth)])


def iou(mask, photo):
    """Pixels whose truth is 128 are not scored."""
    truth = np.array(Image.open(photo["truth"]).convert("L"))
    return np.sum(mask & (truth == 255)) / np.sum((mask & (truth == 0)) | (truth == 255))


def random_walker(bench, photo):
    """The seconds of the call alone, and its Dice."""
    image = skimage.img_as_float(read(photo["image"]))
    seeds = read(bench.data / photo["seeds"])
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        seconds, labels = timed(segmentation.random_walker, image, seeds, mode="bf",
                                channel_axis=-1)
    return seconds, dice(labels, read(photo["truth"]))


def scribbles_rows(bench):
    photos = bench.photos("graz.csv")
    seconds = bench.compute_seconds("batch", "scribbles", "--manifest", bench.data / "graz.csv",
                                    "-o", "labels=marks/{stem}.png", "--threads", 1) / len(photos)
    scores = [dice(result(bench, photo), read(photo["truth"])) for photo in photos]
    peer, peer_dice = np.mean([random_walker(bench, p) for p in photos[::PEER_STEP]], axis=0)
    yield Row("scribbles speed", peer / seconds, "x", 20, 40,
              f"{1000 * seconds:.1f} ms a photo; "
              f"scikit-image {1000 * peer:.0f} ms")
    yield Row("scribbles Dice", np.mean(scores), "", 0.91, 0.93,
              f"on every {PEER_STEP}th photo {np.mean(scores[::PEER_STEP]):.3f}, "
              f"and scikit-image {peer_dice:.3f}")


def stroke_rows(bench):
    photos = bench.photos("strokes50.csv")
    for job in ("lazy-snapping", "boykov-jolly"):
        seconds, _ = bench.kerf("batch", job, "--manifest", bench.data / "strokes50.csv",
                                "-o", "mask=marks/{stem}.png", "--threads", 1)
        score = np.mean([iou(result(bench, photo) > 0, photo) for photo in photos])
        yield Row(f"{job} IoU", score, "", None, None, f"{1000 * np.mean(seconds):.1f} ms a photo")


def noisy_probabilities(truth, random):
    """A classifier that blurs outlines, and errs both pixel by pixel and in blotches."""
    logits = 2.5 * ndimage.gaussian_filter(np.eye(truth.max() + 1)[truth], (2, 2, 0))
    blotches = ndimage.gaussian_filter(random.standard_normal(logits.shape), (4, 4, 0))
    odds = np.exp(logits + blotches / blotches.std() + random.standard_normal(logits.shape))
    return (odds / odds.sum(-1, keepdims=True)).astype(np.float32)


def smoothing_rows(bench):
    random = np.random.default_rng(0)
    photos = bench.photos("graz.csv")[::PEER_STEP]
    truths = [read(photo["truth"]) - 1 for photo in photos]
    before = []
    for photo, truth in zip(photos, truths):
        photo["probability"] = f"{Path(photo['image']).stem}.npy"
        probability = noisy_probabilities(truth, random)
        np.save(bench.scratch / photo["probability"], probability)
        before.append(np.mean(probability.argmax(-1) == truth))
    for columns in (["probability", "image"], ["probability"]):
        lines = [columns] + [[photo[column] for column in columns] for photo in photos]
        (bench.scratch / "noisy.csv").write_text("".join(",".join(line) + "\n" for line in lines))
        for method in ("grid", "regions"):
            seconds, _ = bench.kerf("batch", "smooth-labels", "--manifest", "noisy.csv",
                                    f"method={method}", "-o", "labels=marks/{stem}.png",
                                    "--threads", 1)
            after = np.mean([np.mean(result(bench, p) == t) for p, t in zip(photos, truths)])
            yield Row(f"smooth-labels accuracy, {method}{', image' * ('image' in columns)}",
                      100 * after, "%", 100 * np.mean(before), None,
                      f"{1000 * np.mean(seconds):.0f} ms a photo; the floor is the classifier's")


def rows(bench):
    yield from scribbles_rows(bench)
    yield from stroke_rows(bench)
    yield from smoothing_rows(bench)
