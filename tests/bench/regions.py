"""Felzenszwalb-Huttenlocher, `regions` and normalized cuts beside scikit-image."""

from skimage import graph, io, segmentation

import bsds
from measure import Row

# scikit-image's scores on all of bsds.csv.
FELZENSZWALB = {"covering": 0.50, "pri": 0.78, "voi": 2.37}
ROUNDING = 0.005


def peer_felzenszwalb(image):
    return segmentation.felzenszwalb(image, scale=300, sigma=0.8, min_size=800)


def peer_normalized_cuts(image):
    cells = segmentation.slic(image, n_segments=400, compactness=30, start_label=1)
    return graph.cut_normalized(cells, graph.rag_mean_color(image, cells, mode="similarity"), rng=0)


def speed_row(bench, pipeline, peer, every, floor, goal):
    """Both are timed on every nth photo."""
    seconds = bsds.seconds(bench, pipeline, every=every)
    return Row(f"{pipeline} speed", peer / seconds, "x", floor, goal,
               f"{1000 * seconds:.1f} ms a photo; "
               f"scikit-image {1000 * peer:.0f} ms")


def scores(bench, pipeline):
    bench.kerf(*bsds.batch(bench, pipeline))
    return bsds.scores(bench)


def rows(bench):
    peer, _ = bsds.run_peer(bench, io.imread, peer_felzenszwalb, every=2)
    yield speed_row(bench, "felzenszwalb", peer, 2, 8, 16)
    found = scores(bench, "felzenszwalb")
    for name, theirs in FELZENSZWALB.items():
        less = name == "voi"
        yield Row(f"felzenszwalb {name}", getattr(found, name), "",
                  theirs + (ROUNDING if less else -ROUNDING), None, f"scikit-image {theirs:.2f}",
                  less_is_better=less)

    yield speed_row(bench, "regions", peer, 2, 1, None)
    found = scores(bench, "regions")
    yield Row("regions covering", found.covering, "", 0.54, 0.59, str(found))

    peer, _ = bsds.run_peer(bench, io.imread, peer_normalized_cuts, every=7)
    yield speed_row(bench, "normalized-cuts", peer, 7, 10, 30)
    found = scores(bench, "normalized-cuts")
    yield Row("normalized-cuts covering", found.covering, "", 0.48, 0.54, str(found))
    yield Row("normalized-cuts pri", found.pri, "", 0.77, None)
