"""Pipelines and batches on volumes."""

from pathlib import Path

import nibabel
import numpy as np
import pytest
import tifffile
from conftest import files, iou
from volume_files import AFFINE, ball, copy, hyperstack, needs_nifti, noise, opened, refusal


@pytest.mark.parametrize("out", ["out.tif", "out.ome.tif",
                                 pytest.param("out.nii.gz", marks=needs_nifti)])
def test_a_batch_over_time_is_put_together_again(kerf, out):
    data = noise(4, 5, 2, 9, 11)
    hyperstack("in.tif", data, "TZCYX")
    where = noise(5, 9, 11) > 20  # One mask serves all time points and channels.
    tifffile.imwrite("where.tif", where)
    call = ["batch", "threshold", "image=in.tif", "mask=where.tif", "channel=1", "levels=60",
            "--each", "time", "-o", f"mask={out}", "-o", "labels=t{time}.npy"]
    kerf(*call)
    first = Path(out).read_bytes()
    expected = (data[:, :, 1] > 60) & where
    if out.endswith(".tif"):
        assert np.array_equal(opened(out)[0] > 0, expected)
        assert opened(out)[1:] == ("TZYX", [2, 0.5, 0.325])
    else:
        assert np.array_equal(nibabel.load(out).get_fdata().T > 0, expected)
        assert np.allclose(nibabel.load(out).header.get_zooms(), [0.325, 0.5, 2, 1.5])
    assert np.array_equal(np.load("t3.npy") == 1, expected[3])
    Path(out).unlink()
    kerf(*call, "--resume")
    assert Path(out).read_bytes() == first


def test_a_batch_over_depth_is_put_together_again(kerf):
    data = noise(5, 9, 11)
    hyperstack("in.tif", data, "ZYX")
    call = ["batch", "threshold", "image=in.tif", "levels=60", "--each"]
    kerf(*call, "slice", "-o", "labels=out.tif")
    assert np.array_equal(opened("out.tif")[0], data > 60)
    assert opened("out.tif")[1:] == ("ZYX", [2, 0.5, 0.325])
    kerf(*call, "time", "axes=tyx", "-o", "labels=movie.tif")
    assert opened("movie.tif")[1:] == ("TYX", [None, 0.5, 0.325])
    np.save("in.npy", data)
    kerf("batch", "threshold", "image=in.npy", "levels=60", "axes=tyx", "--each", "time",
         "-o", "labels=array.tif")
    assert np.array_equal(tifffile.imread("array.tif"), data > 60)
    copy(kerf, "in.npy", "own.npz")
    assert "can be picked from own.npz" in refusal(kerf, "own.npz", "slice=1")
    assert "add axes=tyx" in kerf.error(*call, "time", "-o", "labels=no.tif")
    assert "put {slice} in the name" in kerf.error(*call, "slice", "-o", "labels=no.png")
    tifffile.imwrite("short.tif", data[:2] > 0)
    assert "no.tif is not written, because slice 2 failed" in kerf.error(
        *call, "slice", "mask=short.tif", "-o", "labels=no.tif", status=1)
    assert "no.tif" not in files()


@pytest.mark.parametrize("pipeline, settings, output", [
    ("threshold", [], "labels"), ("kmeans", ["k=2"], "labels"), ("gmm", ["components=2"], "labels"),
    ("superpixels", ["count=200"], "labels"), ("boykov-jolly", ["strokes=strokes.tif"], "mask"),
    ("scribbles", ["seeds=seeds.tif"], "labels"),
    ("smooth-labels", ["probability=odds.npy"], "labels"),
    ("grabcut", ["box=4,3,2,32,26,16"], "mask"),
    ("grabcut-classic", ["box=4,3,2,32,26,16"], "mask")])
def test_a_pipeline_segments_a_signed_volume(kerf, pipeline, settings, output):
    inside, scan = ball()
    hyperstack("ct.ome.tif", scan, "ZYX")
    seeds = np.zeros(inside.shape, np.uint8)
    seeds[10, 14:18, 14:26], seeds[10, :2], seeds[1, 10:20] = 2, 1, 1
    tifffile.imwrite("seeds.tif", seeds)
    tifffile.imwrite("strokes.tif", np.uint8([(0, 0, 0), (255, 0, 0), (0, 255, 0)])[seeds])
    odds = np.where(inside ^ (noise(*inside.shape) < 10), 0.8, 0.2)
    np.save("odds.npy", np.stack([1 - odds, odds], -1))
    kerf("run", pipeline, "image=ct.ome.tif", *settings, "-o", f"{output}=out.tif")
    labels, *rest = opened("out.tif")
    assert rest == ["ZYX", [2, 0.5, 0.325]]
    mostly_inside = np.bincount(labels.ravel(), 2.0 * inside.ravel() - 1) > 0
    assert iou(mostly_inside[labels], inside) > 0.93


@pytest.mark.parametrize("hint, least", [("box=36,20,8,68,82,45", 0.9),
                                         ("strokes=strokes.npy", 0.6)])
def test_grabcut_finds_a_faint_organ_in_a_body_in_air(kerf, hint, least):
    z, y, x = np.ogrid[:60, :128, :128]
    organ = ((z - 30) / 18) ** 2 + ((y - 60) / 35) ** 2 + ((x - 70) / 28) ** 2 < 1
    body = np.where(((y - 64) / 58) ** 2 + ((x - 64) / 62) ** 2 < 1, 30, -1000)
    scan = np.where(organ, 140, body) + np.random.default_rng(1).normal(0, 25, organ.shape)
    np.save("ct.npy", scan.astype(np.int16))
    strokes = np.zeros((*organ.shape, 3), np.uint8)
    strokes[30, 50:70, 68:72, 1] = 255
    strokes[30, 20:22, 40:90, 0] = strokes[30, :3, :, 0] = strokes[4::52, 40:80, 60, 0] = 255
    np.save("strokes.npy", strokes)
    kerf("run", "grabcut", "image=ct.npy", "spacing=0.7,0.7,2.5", hint, "-o", "mask=mask.npy")
    assert iou(np.load("mask.npy"), organ) > least


def test_shards_share_the_slices_of_a_stack(kerf):
    data = noise(6, 9, 11)
    tifffile.imwrite("in.tif", data)
    call = ["batch", "threshold", "image=in.tif", "levels=60", "--each", "slice",
            "-o", "mask=all.npy"]
    for shard in "0/2", "1/2":
        assert "3 ok" in kerf(*call, "--shard", shard).stderr
    kerf(*call, "--merge", 2)
    assert np.array_equal(np.load("all.npy") > 0, data > 60)


@needs_nifti
@pytest.mark.parametrize("pipeline, name", [("threshold", "mask"), ("scribbles", "seeds")])
def test_marks_in_another_orientation_are_refused(kerf, pipeline, name):
    inside, scan = ball()
    image = nibabel.Nifti1Image(scan.T, AFFINE)
    image.to_filename("ct.nii")
    marks = nibabel.Nifti1Image(np.uint8(inside.T), AFFINE)
    flipped = marks.slicer[::-1]
    call = ("run", pipeline, "image=ct.nii", f"{name}=marks.nii", "-o", "labels=out.npy")
    flipped.to_filename("marks.nii")
    error = kerf.error(*call, status=1)
    for stored in image, flipped:
        assert "stored as " + "".join(nibabel.aff2axcodes(stored.affine)) in error
    for fitting in marks, nibabel.Nifti1Image(marks.dataobj, np.eye(4)):
        fitting.to_filename("marks.nii")
        kerf(*call)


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
def test_the_defaults_find_a_small_faint_object(kerf, pipeline, hint):
    inside = lesion()
    kerf("run", pipeline, "image=scan.npy", hint, "-o", "mask=mask.npy")
    assert iou(np.load("mask.npy"), inside) > 0.8
