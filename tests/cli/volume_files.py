"""Makes stacks for the tests, and reads what kerf makes of them."""

from pathlib import Path

import numpy as np
import pytest
import tifffile
from conftest import BUILD

needs_nifti = pytest.mark.skipif(not list(BUILD.glob("lib*/kerf/modules/nifti.so")),
                                 reason="kerf was built without libnifti2")
# Turned about z, with a flip and unequal voxels.
AFFINE = np.array([[0, -0.7, 0, 90], [-0.5, 0, 0, -12], [0, 0, 2.5, 40], [0, 0, 0, 1]])
SIZES = {"PhysicalSizeX": 0.325, "PhysicalSizeY": 0.5, "PhysicalSizeZ": 2.0}


def noise(*shape, dtype="uint16"):
    low = 0 if np.dtype(dtype).kind == "u" else -100
    return np.random.default_rng(0).integers(low, 120, shape).astype(dtype)


def ball(shape=(20, 32, 40)):
    """Returns its mask, and it as a CT shows soft tissue in a lung."""
    axes = np.meshgrid(*(np.linspace(-1, 1, side) for side in shape), indexing="ij")
    inside = sum(axis ** 2 for axis in axes) < 0.4
    scan = np.where(inside, 60, -800) + np.random.default_rng(0).normal(0, 40, shape)
    return inside, scan.astype(np.int16)


def copy(kerf, source, target, *options, status=0):
    Path("copy.yaml").write_text("kerf: 1\ninputs: {image: image}\n"
                                 "nodes: {same: {use: basic.spacing, field: $image}}\n"
                                 "outputs: {image: $same}\n")
    return kerf("run", "copy.yaml", f"image={source}", *options, "-o", f"image={target}",
                status=status).stderr


def read(kerf, source, *options):
    """The pixels, and the spacing along z, y and x."""
    copy(kerf, source, "read.npz", *options)
    with np.load("read.npz") as stored:
        return stored["data"], stored["grid/spacing"].tolist()


def refusal(kerf, source, *options):
    return copy(kerf, source, "read.npz", *options, status=1)


def assert_same(found, expected):
    assert found.dtype == expected.dtype.newbyteorder("=")
    assert np.array_equal(found, expected)


def hyperstack(name, data, axes):
    if ".ome." in name:
        tifffile.imwrite(name, data, photometric="minisblack",
                         metadata={"axes": axes, "TimeIncrement": 1.5, **SIZES})
    else:
        tifffile.imwrite(name, data, imagej=True, resolution=(1 / 0.325, 1 / 0.5),
                         metadata={"axes": axes, "spacing": 2.0, "unit": "micron",
                                   "finterval": 1.5})


def opened(name):
    """The pixels, their axes, and the spacing along z, y and x, in micrometres."""
    with tifffile.TiffFile(name) as file:
        if file.is_ome:
            pixels = tifffile.xml2dict(file.ome_metadata)["OME"]["Image"]["Pixels"]
            assert pixels["PhysicalSizeXUnit"] == "\u00b5m"
            spacing = [pixels.get("PhysicalSize" + axis) for axis in "ZYX"]
        else:
            assert file.imagej_metadata["unit"] == "um"
            sides = [file.pages[0].tags[axis + "Resolution"].value for axis in "YX"]
            spacing = [file.imagej_metadata.get("spacing"), *(round(b / a, 6) for a, b in sides)]
        return file.asarray(), file.series[0].axes, spacing
