"""Small objects in volumes, at a contrast of a few times the noise."""

import numpy as np
import pytest

from conftest import iou


def lesion():
    """A ball in grainy tissue beside air, with strokes on one slice."""
    z, y, x = np.ogrid[:56, :56, :56]
    inside = (z - 28) ** 2 + (y - 28) ** 2 + (x - 28) ** 2 < 10 ** 2
    noise = np.random.default_rng(3).normal(0, 1, inside.shape)
    for axis in range(3):
        noise = (noise + np.roll(noise, 1, axis)) / 2 ** 0.5
    np.save("scan.npy", np.int16(20 * (2.5 * inside + noise - 30 * (y < 10))))
    strokes = np.zeros((*inside.shape, 3), np.uint8)
    strokes[28, 23:33, 27:29, 1] = 255
    strokes[28, 2:54, 2:4, 0] = strokes[28, 2:54, 52:54, 0] = strokes[3::50, 28, 2:54, 0] = 255
    np.save("strokes.npy", strokes)
    return inside


@pytest.mark.parametrize("pipeline, hint", [
    ("grabcut", "box=14,14,14,28,28,28"), ("grabcut", "strokes=strokes.npy"),
    ("grabcut-classic", "box=14,14,14,28,28,28")])
def test_the_defaults_find_it(kerf, pipeline, hint):
    inside = lesion()
    kerf("run", pipeline, "image=scan.npy", hint, "-o", "mask=mask.npy")
    assert iou(np.load("mask.npy"), inside) > 0.8
