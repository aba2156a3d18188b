"""K-means beside scikit-learn, and mean shift beside OpenCV."""


import cv2
import numpy as np
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

import bsds
from measure import Row, timed

K, ITERATIONS = 16, 20
SPATIAL, RANGE, STEPS = 8, 16, 5


def saved(bench, output, every):
    return (np.load(bsds.output_path(bench, photo, output)) for photo in bsds.photos(bench, every))


def squared_error(samples, labels):
    """About the means of the clusters."""
    return sum(samples[labels == label].var(0, dtype=float).sum() * np.sum(labels == label)
               for label in np.unique(labels))


def kmeans_rows(bench, features, floor, goal, every):
    """kerf's time includes making the features, which scikit-learn is given."""
    seconds = bsds.seconds(bench, "kmeans", f"k={K}", f"iterations={ITERATIONS}", "tolerance=0",
                           f"features={features}", every=every)
    bench.kerf(*bsds.batch(bench, "features.describe", f"kind={features}", every=every,
                           output="features"))
    peer_seconds, error, peer_error = [], 0, 0
    for planes, labels in zip(saved(bench, "features", every), saved(bench, "labels", every)):
        samples = planes.reshape(labels.size, -1)
        with threadpool_limits(1):
            peer = KMeans(K, n_init=1, max_iter=ITERATIONS, tol=0, random_state=0)
            peer_seconds.append(timed(peer.fit, samples)[0])
        error += squared_error(samples, labels.ravel())
        peer_error += squared_error(samples, peer.labels_)
    peer = np.mean(peer_seconds)
    yield Row(f"kmeans, {features}", peer / seconds, "x", floor, goal,
              f"{1000 * seconds:.2f} ms a photo; "
              f"scikit-learn {1000 * peer:.0f} ms")
    yield Row(f"kmeans, {features}: squared error over the peer's", 100 * (error / peer_error - 1),
              "%", 2, None, less_is_better=True)


def plain_mean_shift(image, ys, xs):
    """The colours at which some pixels end, after all the steps."""
    places, colors = np.stack([ys, xs], 1).astype(float), image[ys, xs].astype(float)
    box = np.mgrid[-SPATIAL:SPATIAL + 1, -SPATIAL:SPATIAL + 1].reshape(2, -1).T
    for _ in range(STEPS):
        near = places.round().astype(int)[:, None] + box
        inside = (abs(near - places[:, None]) <= SPATIAL) & (near >= 0) & (near < image.shape[:2])
        found = image[near[..., 0] % image.shape[0], near[..., 1] % image.shape[1]]
        weights = inside.all(2) & (((found - colors[:, None]) ** 2).sum(2) <= RANGE ** 2)
        moves = weights.any(1)
        weights = weights[moves, :, None] / weights[moves].sum(1)[:, None, None]
        places[moves] = (weights * near[moves]).sum(1)
        colors[moves] = (weights * found[moves]).sum(1)
    return colors


def filter_rows(bench, every):
    seconds = bsds.seconds(bench, "mean-shift", "features=rgb", f"spatial={SPATIAL}",
                           f"range={RANGE}", f"iterations={STEPS}", every=every, output="filtered")
    cv2.setNumThreads(1)
    peer_seconds, differences = [], []
    for photo, filtered in zip(bsds.photos(bench, every), saved(bench, "filtered", every)):
        image = cv2.cvtColor(cv2.imread(photo["image"]), cv2.COLOR_BGR2RGB)
        peer_seconds.append(timed(cv2.pyrMeanShiftFiltering, image, SPATIAL, RANGE, maxLevel=0,
                                  termcrit=(cv2.TERM_CRITERIA_MAX_ITER, STEPS, 0))[0])
        ys, xs = np.random.default_rng(0).integers(image.shape[:2], size=(1000, 2)).T
        plain = plain_mean_shift(image, ys, xs)
        differences.append(np.linalg.norm(filtered[ys, xs] - plain) / np.linalg.norm(plain))
    peer = np.mean(peer_seconds)
    yield Row("mean-shift filter", peer / seconds, "x", 8, 16,
              f"{1000 * seconds:.1f} ms a photo; OpenCV {1000 * peer:.0f} ms")
    yield Row("mean-shift filter: RMS from a plain one", 100 * max(differences), "%", 2, None,
              "on the worst photo", less_is_better=True)


def region_rows(bench):
    seconds, scores = bsds.run(bench, "mean-shift")
    yield Row("mean-shift regions, covering", scores.covering, "", 0.49, 0.54,
              f"{1000 * seconds:.0f} ms a photo, {scores}")


def rows(bench):
    yield from kmeans_rows(bench, "rgb", 10, 20, every=1)
    yield from kmeans_rows(bench, "texture", 3, 6, every=3)
    yield from filter_rows(bench, every=3)
    yield from region_rows(bench)
