"""Whatever a user gives, as one of the few Python types that the runner takes.

What an array or a text then means for a port is left to the runner, as on the command line.
"""

import os
import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kerf._errors import Mistake
from kerf._records import FIELDS, Record, record_of
from kerf._result import Result

_MOST_AXES = 6


def plain(given: Any, wanted: str, lists: int, role: str) -> Any:
    """`wanted` and `lists` are the port's type, and `role` names it: "input 'image'"."""
    try:
        return _plain(given, wanted, lists)
    except (TypeError, ValueError, RuntimeError, OverflowError) as error:
        raise Mistake(f"{role}: {error}") from None


def is_pil_image(given: object) -> bool:
    module = sys.modules.get("PIL.Image")
    return module is not None and isinstance(given, module.Image)


def _plain(given: Any, wanted: str, lists: int = 0) -> Any:
    if isinstance(given, str | Record):
        return given
    if isinstance(given, os.PathLike):
        return os.fsdecode(given)
    if type(given) is Result and wanted != "any":
        names = ", ".join(f".{name}" for name in given)
        raise TypeError(f"this is a whole kerf.Result. Give one of its outputs: {names}.")
    if lists > 0:
        return [_plain(item, wanted, lists - 1) for item in _items(given, wanted)]
    return _BY_TYPE.get(wanted, _other)(given, wanted)


def _unfit(given: object, wanted: str) -> TypeError:
    if isinstance(given, np.ndarray):
        kind = f"an array of dtype {given.dtype} and shape {given.shape}"
    else:
        kind = "None" if given is None else type(given).__name__
    return TypeError(f"expected {wanted}, but got {kind}.")


def _items(given: Any, wanted: str) -> Any:
    if isinstance(given, np.ndarray) and (wanted in FIELDS or wanted == "array"):
        raise TypeError(
            "expected a list, but got an array. Give [array] if it is the one item, or list(array) "
            "if its first axis runs over the items."
        )
    is_one = isinstance(given, Mapping) or not np.iterable(given)
    return [given] if is_one else given


def _scalar(given: Any, wanted: str) -> bool | int | float:
    number = given.item() if getattr(given, "ndim", None) == 0 else given
    if isinstance(number, int) and not -(2**63) <= number < 2**63:
        raise ValueError("the number is too large.")
    if not isinstance(number, int | float):
        raise _unfit(given, wanted)
    return number


def _number(given: Any, wanted: str) -> int | float:
    number = _scalar(given, wanted)
    if isinstance(number, bool):
        raise _unfit(given, wanted)
    if wanted == "int" and isinstance(number, float) and not number.is_integer():
        raise ValueError(f"'{number}' is not a whole number.")
    return _scalar(int(number), wanted) if wanted == "int" else float(number)


def _flag(given: Any, wanted: str) -> bool:
    if _scalar(given, wanted) not in (0, 1):
        raise ValueError(f"'{given}' is neither true nor false.")
    return bool(given)


def spelled(given: Any, wanted: str) -> str:
    """Numbers as they would be typed: 20,15,80,60."""
    if isinstance(given, str):
        return given
    parts = given.tolist() if hasattr(given, "tolist") else given
    if not isinstance(parts, list | tuple):
        parts = [parts]
    try:
        return ",".join(p if isinstance(p, str) else str(_scalar(p, wanted)) for p in parts)
    except TypeError:
        raise _unfit(given, wanted) from None


def _points(given: Any, wanted: str) -> str:
    points = np.atleast_2d(_array(given, wanted))
    if points.ndim != 2:
        raise _unfit(points, "points of shape (N, 2) or (N, 3)")
    return ";".join(spelled(point, wanted) for point in points if point.size > 0)


def _bytes(given: Any, wanted: str) -> bytes:
    return bytes(memoryview(given))


def _array(given: Any, wanted: str) -> NDArray[Any]:
    """It is copied only if kerf cannot read it where it lies."""
    array = np.asarray(given)
    dtype = array.dtype
    if dtype.kind not in "biuf":
        raise _unfit(given if array.ndim == 0 else array, wanted)
    if array.ndim > _MOST_AXES:
        raise _unfit(array, f"at most {_MOST_AXES} axes")
    if dtype.char in "eg":
        return array.astype(np.float32 if dtype.char == "e" else np.float64)
    if not (dtype.isnative and array.flags.aligned):
        return array.astype(dtype.newbyteorder("="))
    return array


def _column(given: Any) -> NDArray[Any] | list[str]:
    cells = np.asarray(given)
    if cells.ndim != 1:
        raise _unfit(cells, "columns of one axis")
    if cells.dtype.kind in "biuf":
        return _array(cells, "a column")
    present = [None if _is_missing(cell) else cell for cell in np.asarray(given, object)]
    if all(cell is None or isinstance(cell, int | float | np.number) for cell in present):
        return np.array(present, float)
    return ["" if cell is None else str(cell) for cell in present]


def _is_missing(cell: object) -> bool:
    return not isinstance(cell, str) and str(cell) in ("None", "nan", "<NA>")


def _table(given: Any, wanted: str) -> Record:
    if hasattr(given, "items"):
        columns = dict(given.items())
    elif names := getattr(getattr(given, "dtype", None), "names", None):
        columns = {name: given[name] for name in names}
    elif np.ndim(given) == 2:
        columns = {f"column{i}": cells for i, cells in enumerate(zip(*given), 1)}
    else:
        raise _unfit(given, "a dict of columns, a DataFrame or an array of two axes")
    fields = {str(name): _column(cells) for name, cells in columns.items()}
    if len({len(cells) for cells in fields.values()}) != 1:
        raise ValueError("a table needs columns, all of one length.")
    return Record(wanted, fields)


def _other(given: Any, wanted: str) -> Any:
    if type(given) is np.ndarray and given.ndim > 0:
        return record_of(given) or _array(given, wanted)
    if is_pil_image(given):
        from kerf._pil import pil_value

        return pil_value(given, wanted)
    if isinstance(given, Mapping) and wanted not in FIELDS and wanted != "array":
        fields = {str(k): _plain(v, "any") for k, v in given.items() if k not in ("kerf", "type")}
        return Record(str(given.get("type", wanted)), fields)
    if wanted == "any" and isinstance(given, bytes):
        return given
    if wanted == "any" and isinstance(given, list) and not _is_numbers(given):
        return [_plain(item, wanted) for item in given]
    if isinstance(given, np.ndarray) and np.any(getattr(given, "mask", False)):
        raise TypeError("kerf would see through the mask of a masked array. Give its .filled().")
    array = _array(given, wanted)
    return array if array.ndim > 0 else _scalar(array, wanted)


def _is_numbers(items: list[Any]) -> bool:
    first = items[0] if items else None
    return _is_numbers(first) if isinstance(first, list) else isinstance(first, int | float)


_BY_TYPE: dict[str, Callable[[Any, str], Any]] = {
    "bool": _flag,
    "box": spelled,
    "bytes": _bytes,
    "float": _number,
    "int": _number,
    "points": _points,
    "table": _table,
    "text": spelled,
}
