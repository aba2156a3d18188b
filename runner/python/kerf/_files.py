"""Reads and writes values as the `kerf` command does."""

import os
from typing import Any

import numpy as np

from kerf import _native
from kerf._calls import thread_count
from kerf._errors import Mistake
from kerf._inputs import plain_input, take_reading
from kerf._plain import is_pil_image
from kerf._records import Record, record_of, shown


def read(path: str | os.PathLike[str], type: str | None = None, **options: Any) -> Any:
    """Reads a file as an input of that type would: "image", "mask", "labels", "table" and so on.

    By default a .json or .npz file is whatever it holds, a .csv file a table, and all else an
    image. The options are `axes`, `spacing`, `channel`, `time`, `slice` and `series`.
    """
    file = os.fsdecode(path)
    by_extension = {".json": "any", ".npz": "any", ".csv": "table"}
    usual = by_extension.get(os.path.splitext(file)[1].lower(), "image")
    wanted = type or usual
    request = _native.Request({wanted: file}, _reading(options), thread_count(None))
    return shown(_native.convert(request, "the path"))


def write(
    path: str | os.PathLike[str], value: Any, type: str | None = None, **options: Any
) -> None:
    """Writes a value in the format of the file's extension. The file is whole or absent.

    What kerf returned knows its type. Of other arrays, bools are a mask, int32 and int64 are
    labels unless they have 3 or 4 channels, all else is an image, and a dict is a table. The
    options are `axes` and `spacing`.
    """
    file = os.fsdecode(path)
    if "\0" in file:
        raise Mistake("the name of a file cannot hold a null character.")
    reading = _reading(options)
    if type in (None, "image") and _is_bare_color(value, reading) and not _holds_arrays(file):
        value = _as_picture(value, file, reading)
    wanted = type or _type_of(value, file)
    given = plain_input(value, wanted, 0, "the value", reading)
    request = _native.Request({wanted: given}, reading, thread_count(None))
    _native.write(request, "the value", file)


def _reading(options: dict[str, Any]) -> dict[str, str]:
    reading = take_reading(options, {})
    if options:
        raise Mistake(f"there is no option {next(iter(options))!r}.")
    return reading


def _holds_arrays(file: str) -> bool:
    return file.lower().endswith((".npy", ".npz", ".json", ".csv"))


def _is_bare_color(value: Any, reading: dict[str, str]) -> bool:
    if not isinstance(value, np.ndarray) or "axes" in reading or record_of(value):
        return False
    return value.ndim == 3 and value.shape[2] in (3, 4) and value.dtype.kind in "iuf"


def _as_picture(colors: Any, file: str, reading: dict[str, str]) -> Any:
    """NumPy's default integers are no depth, and only a TIFF or NIfTI file has four bands."""
    if colors.dtype.kind == "i" and colors.itemsize >= 4 and colors.size > 0 and colors.min() >= 0:
        colors = colors.astype(np.min_scalar_type(colors.max()))
    given = plain_input(colors, "image", 0, "the value", reading)
    image = _native.convert(_native.Request({"image": given}, {}, 1), "the value")
    if colors.shape[2] == 4 and not file.lower().endswith((".tif", ".tiff", ".nii", ".nii.gz")):
        image._fields["alpha"] = True
    return image


def _type_of(value: Any, file: str) -> str:
    if isinstance(value, np.ndarray):
        if record := record_of(value):
            return record.type
        if value.ndim < 2 or _holds_arrays(file):
            return "array"
        return {"bool": "mask", "int32": "labels", "int64": "labels"}.get(value.dtype.name, "image")
    if isinstance(value, Record):
        return value.type
    if hasattr(value, "items"):
        return "table"
    return "image" if is_pil_image(value) else "text" if isinstance(value, str) else "any"
