"""A PIL image as kerf would read it from a file: upright, and with its alpha and its profile."""

from typing import Any

import numpy as np
from PIL import ImageOps
from PIL.Image import Image, fromarray

from kerf._records import Record

_ORIENTATION = 0x0112
_AS_THEY_ARE = ("L", "LA", "RGB", "RGBA", "I", "I;16", "I;16L", "I;16B", "I;16N", "F")


def upright(image: Image) -> Image:
    if image.getexif().get(_ORIENTATION, 1) == 1:
        return image  # exif_transpose would copy it.
    return ImageOps.exif_transpose(image) or image


def save_exactly(image: Image, file: str) -> None:
    """In a format that holds its numbers. kerf goes by the contents, whatever the name."""
    if image.mode == "F" or image.mode.startswith("I"):
        fromarray(pil_value(image, "array")).save(file, "TIFF")
    else:
        image = upright(image)
        is_png = image.mode in ("L", "LA", "P", "RGB", "RGBA")
        (image if is_png else _in_plain_mode(image)).save(file, "PNG", compress_level=0)


def pil_value(image: Image, wanted: str) -> Any:
    profile = image.info.get("icc_profile") if image.mode != "CMYK" else None
    image = upright(image)
    if wanted in ("image", "strokes", "trimap") or image.mode not in ("1", "P"):
        image = _in_plain_mode(image)
    pixels = np.asarray(image)
    # Pillow's true is 255, which is no bool to C++.
    pixels = pixels.view(np.uint8) != 0 if image.mode == "1" else pixels
    pixels = pixels.astype(pixels.dtype.newbyteorder("="), copy=False)
    if wanted not in ("image", "strokes", "trimap") or pixels.size == 0:
        return pixels
    if image.mode == "I" and 0 <= pixels.min() and pixels.max() < 2**16:
        pixels = pixels.astype(np.uint16)  # That is how Pillow before 10.3 opens a 16-bit PNG.
    grid = {
        "shape": np.array(pixels.shape[:2]),
        "spacing": np.ones(2),
        "origin": np.zeros(2),
        "file": Record("file", {"icc_profile": profile or None}),
    }
    alpha = image.mode in ("LA", "RGBA")
    return Record(wanted, {"grid": Record("grid", grid), "data": pixels, "alpha": alpha})


def _in_plain_mode(image: Image) -> Image:
    is_gray = image.mode in ("1", "L", "La")
    if image.mode in ("La", "PA", "RGBa") or (
        "transparency" in image.info and image.mode in ("1", "L", "P", "RGB")
    ):
        return image.convert("LA" if is_gray else "RGBA")
    return image if image.mode in _AS_THEY_ARE else image.convert("L" if is_gray else "RGB")
