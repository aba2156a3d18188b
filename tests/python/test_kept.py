"""A kept run."""

import gc
from concurrent.futures import ThreadPoolExecutor

import kerf
import numpy as np
import pytest
from conftest import BOX, PASS, disc, photo


def test_painting_into_the_same_array_is_seen():
    image, strokes = photo(), np.zeros((90, 120, 3), np.uint8)
    cut = kerf.Kept("grabcut", image, box=BOX)
    first = cut.mask
    for spot in (np.s_[2:6, 2:6], np.s_[84:88, 110:114]):
        strokes[spot] = (0, 255, 0)
        assert not cut.mask[spot].any()
        cut.strokes = strokes
        assert cut.mask[spot].all()
        assert np.array_equal(cut.cutout, kerf.grabcut(image, BOX, strokes).cutout)
    del cut.strokes
    assert cut.strokes is None and np.array_equal(cut["mask"], first)


def test_only_what_depends_on_a_change_runs_again():
    ran = []

    @kerf.node(name="kept.add")
    def add(label: str, a: kerf.Array, b: kerf.Array | None) -> kerf.Array:
        ran.append(label)
        return a + (0 if b is None else b)

    kept = kerf.Kept(
        """
        kerf: 1
        inputs: {a: array, b: {type: array, optional: true}}
        nodes:
          early: {use: kept.add, label: early, a: $a}
          late: {use: kept.add, label: late, a: $early, b: $b}
          other: {use: kept.add, label: other, a: $a}
        outputs: {sum: $late, other: $other}
        """,
        a=[1, 2],
    )
    assert ran == [] and kept.sum.tolist() == kept.sum.tolist() == [1, 2]
    for b in (10, 20):
        kept["b"] = [b, b]
        assert kept.sum.tolist() == [b + 1, b + 2]
    assert ran == ["early", "late", "late", "late"]
    assert list(kept.run()) == ["sum", "other"] and ran[4:] == ["other"]


def test_it_copies_what_can_change_and_only_that():
    image = photo()
    view = image[:]
    view.flags.writeable = False
    frozen = np.frombuffer(image.tobytes(), np.uint8).reshape(image.shape)
    for given, is_shared in [(image, False), (view, False), (frozen, True)]:
        assert np.shares_memory(kerf.Kept(PASS % "image", given).x, given) == is_shared


def test_what_comes_out_is_read_only_and_outlives_it():
    cut = kerf.Kept("grabcut", image=photo(), box=BOX)
    arrays = [cut.mask, cut.image, cut.run().alpha]
    del cut
    gc.collect()
    for array in arrays:
        with pytest.raises(ValueError):
            array.flags.writeable = True
    assert np.array_equal(arrays[1], photo()) and arrays[0][disc()].mean() > 0.98


def test_it_survives_mistakes_and_failures():
    cut = kerf.Kept("grabcut", image=photo(), box=BOX)
    first = cut.mask
    with pytest.raises(TypeError, match="'gamma'"):
        cut.update(box=(0, 0, 9, 9), gamma=-1)
    with pytest.raises(TypeError, match="Did you mean 'strokes'"):
        cut.stroke = None
    assert cut.box == BOX and cut.gamma == 20
    cut.box = (700, 0, 9, 9)
    with pytest.raises(kerf.Error, match="lies outside"):
        cut.mask
    cut.box = BOX
    assert np.array_equal(cut.mask, first) and cut._repr_png_().startswith(b"\x89PNG")


def test_threads_may_share_it():
    kept = kerf.Kept("kmeans", photo())

    def change(k):
        kept.k = k
        result = kept.run(["centers", "labels"])
        return len(result.centers) == result.labels.max() + 1

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(change, [2, 3, 4, 5] * 4))
