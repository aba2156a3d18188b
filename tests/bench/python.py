"""What kerf costs from Python, and a few pipelines as Python users call them beside their peers."""

from pathlib import Path

import cv2
import numpy as np
from cutout import opencv_grabcut
from measure import REPEATS, Row, timed
from skimage.segmentation import felzenszwalb
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

EVERY = 10
# `import kerf` alone loads nothing, so the first function is counted too.
IMPORT = """import numpy, time
start = time.perf_counter()
import kerf
kerf.grabcut
print(time.perf_counter() - start)"""


def peer_seconds(photo):
    image = cv2.imread(photo["image"])[..., ::-1]
    clusters = KMeans(16, n_init=1, max_iter=20, tol=0, random_state=0)
    with threadpool_limits(1):
        return {"grabcut": opencv_grabcut(photo)[0],
                "kmeans": timed(clusters.fit, np.float32(image.reshape(-1, 3)))[0],
                "felzenszwalb": timed(felzenszwalb, image, 300, 0.8, 800)[0]}


def rows(bench):
    seconds = min(bench.in_own_python("-c", IMPORT) for _ in range(REPEATS))
    yield Row("Python: import, to the first function", seconds * 1e3, " ms", 100, None,
              "beyond NumPy", less_is_better=True)

    photos = bench.photos("grabcut50.csv")[::EVERY]
    own = bench.in_own_python(Path(__file__).with_name("python_calls.py"), given=photos)
    for job, seconds in own["calls"].items():
        yield Row(f"Python: {job}", seconds * 1e6, " us", 100, None, less_is_better=True)
    yield Row("Python: memory after 10,000 more calls", own["growth"], " kB", 100, None,
              "growth of the resident size", less_is_better=True)

    theirs = [peer_seconds(photo) for photo in photos]
    for name, peer, floor, goal in [("grabcut", "OpenCV", 5, 15),
                                    ("kmeans", "scikit-learn", 10, 20),
                                    ("felzenszwalb", "scikit-image", 8, 16)]:
        seconds = own["pipelines"][name]
        yield Row(f"Python: {name}, the whole call", sum(t[name] for t in theirs) / seconds, "x",
                  floor, goal, f"{seconds / len(photos) * 1e3:.1f} ms a photo, beside {peer}")
