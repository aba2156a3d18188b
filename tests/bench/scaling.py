"""Whether a pixel costs as much at 100 megapixels as at 4.

Both are the largest photograph, resized, with the same grain added, as a sensor would add it.
Memory is the peak of the process.
"""

import cv2
import numpy as np

from measure import Row

MEGAPIXELS = (4, 100)
OUTPUTS = {"grabcut": "mask", "kmeans": "labels", "superpixels": "labels"}


def resized(bench, photo, megapixels):
    """Saves it, and gives its file, its box and its number of pixels."""
    image = cv2.imread(photo["image"])[..., ::-1]
    scale = (megapixels * 1e6 / image[..., 0].size) ** 0.5
    image = cv2.resize(image, None, fx=scale, fy=scale,
                       interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    grain = np.random.default_rng(0).integers(0, 7, image.shape, np.uint8)
    file = bench.scratch / f"{megapixels}.npy"
    np.save(file, cv2.add(image, grain))
    return file, ",".join(str(int(bound * scale)) for bound in photo["box"]), image[..., 0].size


def rows(bench):
    photo = bench.photos("large.csv")[-1]
    sizes = [resized(bench, photo, megapixels) for megapixels in MEGAPIXELS]
    pixels = np.array([count for _, _, count in sizes])
    for name, output in OUTPUTS.items():
        commands = [("run", name, f"image={file}", *[f"box={box}"] * (name == "grabcut"),
                     "-o", f"{output}=scaled.npy", "--threads", "1") for file, box, _ in sizes]
        peaks = np.array([bench.peak_bytes(*command) for command in commands])
        seconds = np.array([bench.compute_seconds(*command) for command in commands])
        for what, unit, (small, large) in (("time", "ns", 1e9 * seconds / pixels),
                                           ("memory", "bytes", peaks / pixels)):
            yield Row(f"{name}, {what} a pixel, 100 over 4 MP", large / small, "x", 1.5, None,
                      f"{small:.1f} and {large:.1f} {unit}", less_is_better=True)
