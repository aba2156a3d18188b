"""product-photo from file to file, and colour profiles."""

import itertools
import struct

import numpy as np
import pytest
from PIL import Image

D50 = struct.pack(">3i", 0xF6D6, 0x10000, 0xD32D)


def profile(kind, space, connection, tags):
    """An ICC profile of version 2. Each tag's length is a multiple of 4."""
    table, at = b"", 132 + 12 * len(tags)
    for name, data in tags.items():
        table += name + struct.pack(">2I", at, len(data))
        at += len(data)
    header = struct.pack(">I4xI", at, 0x02100000) + kind + space + connection + bytes(12) + b"acsp"
    header = (header.ljust(68, b"\0") + D50).ljust(128, b"\0")
    return header + struct.pack(">I", len(tags)) + table + b"".join(tags.values())


def srgb_of(light):
    return 255 * (1.055 * light ** (1 / 2.4) - 0.055)


def test_a_product_comes_out_in_srgb(kerf):
    linear = profile(b"mntr", b"GRAY", b"XYZ ",
                     {b"wtpt": b"XYZ " + bytes(4) + D50, b"kTRC": b"curv" + bytes(8)})
    pixels = np.full((90, 120), 230, np.uint8)
    pixels[30:60, 20:80] = 40
    Image.fromarray(pixels).save("linear.png", icc_profile=linear)
    kerf("run", "product-photo", "image=linear.png", "size=200x160", "margin=20",
         "background=#102030", "-o", "picture=out.png")
    picture = Image.open("out.png")
    expected = np.full((160, 200, 3), (16, 32, 48))
    expected[40:120, 20:180] = round(srgb_of(40 / 255))
    assert "icc_profile" not in picture.info
    assert np.array_equal(picture, expected)


def press_profile():
    """On this press cyan prints a grey of L* = 60, and any other ink black."""
    corners = itertools.product((0, 1), repeat=4)
    colors = b"".join(bytes([0 if any(rest) else 255 - 102 * cyan, 128, 128])
                      for cyan, *rest in corners)
    unit = struct.pack(">9i", *(0x10000 * (i % 4 == 0) for i in range(9)))
    line = bytes(range(256))
    table = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + unit + 4 * line + colors + 3 * line
    return profile(b"scnr", b"CMYK", b"Lab ", {b"wtpt": b"XYZ " + bytes(4) + D50, b"A2B0": table})


@pytest.mark.parametrize("kind", ["jpg", "tif"])
def test_cmyk_is_read_by_its_profile(kerf, kind):
    cyan = Image.new("CMYK", (8, 8), (255, 0, 0, 0))
    cyan.save(f"press.{kind}", icc_profile=press_profile())
    cyan.save(f"bare.{kind}")
    for name, expected in (("press", srgb_of((76 / 116) ** 3)), ("bare", (0, 255, 255))):
        kerf("run", "compose.srgb", f"image={name}.{kind}", "-o", "image=out.png")
        assert np.allclose(Image.open("out.png"), expected, atol=2)
