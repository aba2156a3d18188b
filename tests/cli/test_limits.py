"""The limits on files and on the memory that they lead to."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from conftest import write


def test_a_vast_header_is_refused_before_memory_is_taken(kerf):
    header = b"IHDR" + struct.pack(">IIBBBBB", 100000, 100000, 8, 2, 0, 0, 0)
    Path("a.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header
                              + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT")
    Path("a.j2k").write_bytes(b"\xff\x4f\xff\x51\0\x29\0\0" + struct.pack(">II", 100000, 100000))
    Path("a.gif").write_bytes(b"GIF89a" + struct.pack("<HH", 60000, 50000))
    for name, size in ("a.png", "100000x100000"), ("a.j2k", "100000x100000"), ("a.gif", "x50000"):
        error = kerf.error("run", "kmeans", f"image={name}", "-o", "labels=out.png", status=1)
        assert f"{size}, which is over the limit of 500 megapixels" in error


def test_an_alias_bomb_is_refused(kerf):
    write("p.yaml", "a0: &a0 [x]\n" + "".join(
        f"a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 9)}]\n" for i in range(12)))
    assert "more than the limit of 100000 values" in kerf.error("check", "p.yaml")


@pytest.mark.parametrize("variable, low, status", [
    ("KERF_MAX_MEGAPIXELS", "0.01", 1), ("KERF_MAX_ARRAY_GIB", "0.0001", 1),
    ("KERF_MAX_YAML_MIB", "0.0001", 2), ("KERF_MAX_YAML_VALUES", "10", 2),
    ("KERF_MAX_YAML_ALIASED", "1", 2), ("KERF_MAX_YAML_LEVELS", "2", 2)])
def test_each_limit_can_be_moved(kerf, colors, variable, low, status):
    write("p.yaml", """
        kerf: 1
        inputs: {image: image}
        nodes: {a: &a {use: features.color, image: $image}, b: {<<: *a, space: lab}}
        outputs: {lab: $b}
        """)
    call = ("run", "p.yaml", "image=photo.png", "-o", "lab=lab.npy")
    assert f"{variable} raises it" in kerf.error(*call, status=status, **{variable: low})
    kerf(*call, **{variable: "1000"})


@pytest.mark.parametrize("call", [
    "scribbles image=photo.png seeds=seeds.npy -o labels",
    "stereo left=photo.png right=photo.png disparities=100 -o disparity",
    "gmm image=photo.png components=100 iterations=1 -o probability",
    "smooth-labels probability=scores.npy axes=yxc method=dense -o labels",
    "solve-mrf unary=scores.npy solver=trws -o labels",
    "solve-mrf unary=few.npy solver=swap -o labels"])
def test_too_many_labels_times_pixels_are_refused(kerf, colors, call):
    np.save("seeds.npy", np.arange(90 * 120).reshape(90, 120))
    np.save("scores.npy", np.full((90, 120, 100), 0.01, np.float32))
    np.save("few.npy", np.zeros((2, 2, 2000)))
    error = kerf.error("run", *call.split(), status=1, KERF_MAX_LABELS_GIB="0.005")
    assert " labels on " in error and "KERF_MAX_LABELS_GIB raises it" in error
