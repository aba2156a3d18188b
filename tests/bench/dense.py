"""The dense CRF beside OpenCV's grabCut and a plain reference; morphology and outlines."""

from pathlib import Path

import cv2
import numpy as np

from cutout import error_percent, opencv_grabcut
from measure import REPEATS, Row, best_seconds

EVERY = 5  # OpenCV's grabCut and the reference are slow.
CROP = 64
KERNELS = {"appearance": 4, "appearance_width": 20, "color_width": 10, "smoothness": 3,
           "smoothness_width": 3}  # The defaults.


def smooth_noise(random, shape, sigma):
    noise = cv2.GaussianBlur(random.standard_normal(shape, np.float32), (0, 0), sigma)
    return noise / noise.std()


def spoiled(truth, kind, random):
    """A probability of the object, with faults like those of a classifier."""
    truth = truth.astype(np.float32) / 255
    if kind == "blurred":  # As from a coarse network: outlines are soft, and some pixels off.
        y, x = np.indices(truth.shape, np.float32)
        x, y = (axis + 4 * smooth_noise(random, truth.shape, 12) for axis in (x, y))
        moved = cv2.remap(truth, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return cv2.GaussianBlur(moved, (0, 0), 8).clip(0.02, 0.98)
    noise = smooth_noise(random, truth.shape, 4) + random.standard_normal(truth.shape, np.float32)
    return 1 / (1 + np.exp(1.5 - 3 * truth - noise))


def make_jobs(bench, photos, kind):
    """Saves the probabilities, and returns the arguments of a batch on them."""
    random = np.random.default_rng(0)
    lines = ["image,probability"]
    for photo in photos:
        path = bench.scratch / f"{Path(photo['image']).stem}.npy"
        np.save(path, spoiled(cv2.imread(photo["truth"], 0), kind, random))
        lines.append(f"{photo['image']},{path}")
    (bench.scratch / "jobs.csv").write_text("\n".join(lines))
    return ("batch", "smooth-labels", "--manifest", "jobs.csv", "--threads", 1,
            "-o", "labels=labels/{stem}.png")


def mean_error(bench, photos, *arguments):
    bench.kerf(*arguments)
    masks = (cv2.imread(str(bench.scratch / "labels" / f"{Path(p['image']).stem}.png"), 0) > 0
             for p in photos)
    return np.mean(list(map(error_percent, masks, photos)))


def mean_weights(points):
    points = (points - points.mean(0)).astype(np.float32)
    halves = (points ** 2).sum(1) / 2
    weights = np.exp(np.maximum(points @ points.T - halves - halves[:, None], -60))
    return weights / weights.sum(1, keepdims=True)


def mirrored_weights(length):
    """Those of the smoothness kernel along one axis."""
    sources = np.arange(1 - length, 2 * length - 1)
    bells = np.exp(-((np.arange(length)[:, None] - sources) / KERNELS["smoothness_width"]) ** 2 / 2)
    weights = bells @ np.eye(length)[np.pad(np.arange(length), length - 1, "reflect")]
    return np.float32(weights / weights.sum(1, keepdims=True))


def plain_mean_field(image, probability):
    """Sums over all pairs of pixels."""
    places = np.indices(probability.shape).reshape(2, -1).T
    colors = image.reshape(-1, 3) / KERNELS["color_width"]
    pull = KERNELS["appearance"] * mean_weights(np.c_[places / KERNELS["appearance_width"], colors])
    pull += KERNELS["smoothness"] * np.kron(*map(mirrored_weights, probability.shape))
    prior = np.stack([1 - probability.ravel(), probability.ravel()], 1).clip(0.001)
    marginals = prior / prior.sum(1, keepdims=True)
    for _ in range(5):
        marginals = prior * np.exp(pull @ marginals)
        marginals /= marginals.sum(1, keepdims=True)
    return marginals


def crop_error(bench, photo, random):
    """The relative RMS error of the marginals, on a crop around a point of the outline."""
    image = cv2.imread(photo["image"])
    probability = np.load(bench.scratch / f"{Path(photo['image']).stem}.npy")
    truth = cv2.imread(photo["truth"], 0)
    middle = random.choice(np.argwhere(truth[1:] != truth[:-1]))
    y, x = np.clip(middle - CROP // 2, 0, np.subtract(truth.shape, CROP))
    image, probability = (whole[y:y + CROP, x:x + CROP] for whole in (image, probability))
    cv2.imwrite(str(bench.scratch / "crop.png"), image)
    np.save(bench.scratch / "crop.npy", probability)
    bench.kerf("run", "smooth-labels", "method=dense", "image=crop.png", "probability=crop.npy",
               "-o", "probability=found.npy")
    expected = plain_mean_field(image, probability)
    found = np.load(bench.scratch / "found.npy").reshape(expected.shape)
    return np.linalg.norm(found - expected) / np.linalg.norm(expected)


def rows(bench):
    photos = bench.photos("grabcut50.csv")
    random = np.random.default_rng(0)
    differences = []
    for kind in ("blurred", "noisy"):
        batch = make_jobs(bench, photos, kind)
        before = mean_error(bench, photos, *batch, "method=dense", "iterations=0")
        grid = mean_error(bench, photos, *batch, "method=grid")
        yield Row(f"dense CRF error, {kind} truths",
                  mean_error(bench, photos, *batch, "method=dense"), "%", None, None,
                  f"{before:.2f}% before; method=grid {grid:.2f}%", less_is_better=True)
        differences += [crop_error(bench, photo, random) for photo in photos[::EVERY]]
    yield Row("dense CRF against all pairs, relative RMS",
              100 * np.sqrt(np.mean(np.square(differences))), "%", 2, None,
              f"the worst of {len(differences)} crops {100 * max(differences):.2f}%",
              less_is_better=True)

    timed = photos[::EVERY]
    peer = sum(opencv_grabcut(photo)[0] for photo in timed)
    seconds = bench.compute_seconds(*make_jobs(bench, timed, "blurred"), "method=dense")
    yield Row("dense CRF speed", peer / seconds, "x", 10, 25,
              f"{1000 * seconds / len(timed):.1f} ms a photo; "
              f"OpenCV grabCut {1000 * peer / len(timed):.0f} ms")


def mask_rows(bench):
    """On a truth that is enlarged to 24 megapixels, with a ragged edge and specks."""
    cv2.setNumThreads(1)
    truth = cv2.imread(bench.photos("grabcut50.csv")[1]["truth"], 0) / np.float32(255)
    soft = cv2.resize(cv2.GaussianBlur(truth, (0, 0), 2), (1500, 1000))
    soft += 0.17 * smooth_noise(np.random.default_rng(0), soft.shape, 1.5)
    mask = np.uint8(cv2.resize(soft, (6000, 4000), interpolation=cv2.INTER_CUBIC) > 0.5) * 255
    cv2.imwrite(str(bench.scratch / "mask.png"), mask)
    # As in the peer's repeats, the later items find their memory ready.
    (bench.scratch / "masks.csv").write_text(
        "mask,id\n" + "".join(f"mask.png,{i}\n" for i in range(REPEATS + 1)))

    def row(job, peer, node, *arguments):
        seconds = min(bench.kerf("batch", node, "--manifest", "masks.csv", "--threads", 1,
                                 *arguments)[0])
        return Row(job, peer / seconds, "x", None, None,
                   f"{1000 * seconds:.1f} ms; OpenCV {1000 * peer:.1f} ms")

    for radius in (1, 3, 10, 50):
        y, x = np.ogrid[-radius:radius + 1, -radius:radius + 1]
        disc = np.uint8(x * x + y * y <= radius * radius)
        opened = np.empty_like(mask)
        peer = best_seconds(cv2.morphologyEx, mask, cv2.MORPH_OPEN, disc, opened,
                            repeats=REPEATS if radius < 20 else 1)
        yield row(f"opening, radius {radius}", peer, "refine.morphology", "op=open",
                  f"radius={radius}", "-o", "mask=opened/{id}.png")
        if not np.array_equal(cv2.imread(str(bench.scratch / "opened/0.png"), 0), opened):
            raise RuntimeError(f"The openings of radius {radius} differ.")
    peer = best_seconds(cv2.findContours, mask, cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE)
    yield row("outlines", peer, "outline-mask", "-o", "outline=outlines/{id}.json")
