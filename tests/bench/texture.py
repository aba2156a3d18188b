"""The texture bank beside OpenCV's filter2D, with the kernels that kerf itself gives."""


import cv2
import numpy as np

import bsds
from measure import Row, timed


def trimmed(kernel):
    """Without its border of zeros, which would slow the peer."""
    margin = min(indices.min() for indices in np.nonzero(kernel))
    return kernel[margin:len(kernel) - margin, margin:len(kernel) - margin].copy()


def opencv_bank(bench, photo, kernels):
    """The seconds of the calls alone, and the relative RMS error of kerf's worst filter."""
    gray = np.load(bsds.output_path(bench, photo, "features"))[..., 0]
    seconds, responses = timed(lambda: [cv2.filter2D(gray, -1, kernel) for kernel in kernels])
    expected = np.stack(responses, axis=-1)
    error = np.load(bsds.output_path(bench, photo, "responses")) - expected
    return seconds, np.sqrt((error ** 2).sum((0, 1)) / (expected ** 2).sum((0, 1))).max()


def rows(bench):
    cv2.setNumThreads(1)
    photos = bsds.photos(bench)
    bench.kerf("run", "features.texture", f"image={photos[0]['image']}", "-o", "kernels=bank.npy")
    kernels = [trimmed(kernel) for kernel in np.load(bench.scratch / "bank.npy")]
    bench.kerf(*bsds.batch(bench, "features.color", "space=gray", output="features"))
    seconds = bsds.seconds(bench, "features.texture", output="responses")
    peer_seconds, errors = zip(*(opencv_bank(bench, photo, kernels) for photo in photos))
    peer = np.mean(peer_seconds)
    yield Row("texture bank speed", peer / seconds, "x", 15, 30,
              f"{1000 * seconds:.2f} ms a photo; OpenCV {1000 * peer:.0f} ms")
    yield Row("texture bank error, relative RMS", 100 * max(errors), "%", 2, None,
              less_is_better=True)
