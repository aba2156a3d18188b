"""kerf's values, and the forms in which a user gets them."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

# The types that a user gets as arrays. A pairwise term makes no sense without its offsets.
FIELDS = frozenset("field image features strokes trimap labels mask seeds unary".split())


class Record(Mapping[str, Any]):
    """A value with named fields, such as a model: `model.weights` or `model["weights"]`.

    It can be given to an input of its `type`, pickled, and saved by `kerf.write`.
    """

    __module__ = "kerf"
    __slots__ = ("_fields", "type")

    def __init__(self, type: str, fields: dict[str, Any]) -> None:
        self.type = type
        self._fields = fields

    def __getitem__(self, name: str) -> Any:
        return shown(self._fields[name])

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(f"this record has no field {name!r}")
        return self[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __dir__(self) -> list[str]:
        return ["type", *self._fields]

    def __reduce__(self) -> tuple[Any, ...]:
        return Record, (self.type, self._fields)

    def __repr__(self) -> str:
        return f"<kerf.Record {self.type}: {outline(self)}>"


class _Origin:
    """The base of an array that stands for a field. So a plain ndarray keeps its grid."""

    __slots__ = ("__array_interface__", "record")

    def __init__(self, record: Record) -> None:
        self.record = record
        self.__array_interface__ = record._fields["data"].__array_interface__


def record_of(array: NDArray[Any]) -> Record | None:
    """The whole value behind an array that kerf returned: its `type`, `grid.spacing` and so on.

    kerf goes by it when the array is passed back. A copy, a slice or any other array has none.
    """
    origin = array.base
    if not isinstance(origin, _Origin):
        return None
    data = origin.record._fields["data"]
    return origin.record if (array.shape, array.dtype) == (data.shape, data.dtype) else None


def shown(value: Any) -> Any:
    if type(value) is list:
        return [shown(item) for item in value]
    if type(value) is not Record:
        return value
    if value.type in FIELDS:
        return np.asarray(_Origin(value))
    if value.type == "table":
        return dict(value)
    if value.type == "points":
        return value["data"]
    if value.type == "box":
        bounds = [int(bound) if bound.is_integer() else bound for bound in value["bounds"].tolist()]
        percent = value.get("percent", [False] * len(bounds))
        return tuple(f"{b}%" if is_share else b for b, is_share in zip(bounds, percent))
    return value


def copied(value: Any, *, writable: bool) -> Any:
    """The same value, with copies of either its arrays that can change or those that cannot."""
    if type(value) is list:
        return [copied(item, writable=writable) for item in value]
    if type(value) is Record:
        fields = {name: copied(field, writable=writable) for name, field in value._fields.items()}
        return Record(value.type, fields)
    if isinstance(value, np.ndarray) and (
        _can_change(value) if writable else not value.flags.writeable
    ):
        return value.copy(order="K")
    return value


def _can_change(array: NDArray[Any]) -> bool:
    """A read-only view may be of memory that is not, such as another library's."""
    base: object = array
    while isinstance(base, np.ndarray):
        if base.flags.writeable or base.base is None:
            return base.flags.writeable
        base = base.base
    try:
        return not memoryview(base).readonly  # type: ignore[arg-type]
    except TypeError:
        return True


def outline(values: Mapping[str, Any]) -> str:
    """For a repr: one line, whatever the size of the arrays."""
    return ", ".join(f"{name}={_brief(value)}" for name, value in values.items())


def _brief(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"{value.dtype}{list(value.shape)}"
    if isinstance(value, Record):
        return value.type
    if isinstance(value, dict):
        return f"table{list(value)}"
    if isinstance(value, list | bytes):
        return f"{type(value).__name__}[{len(value)}]"
    return repr(value)
