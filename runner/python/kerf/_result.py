"""The outputs of a run."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from kerf import _native
from kerf._errors import Error
from kerf._records import FIELDS, Record, outline, shown

_LONGEST_SIDE = 1600  # Of a picture, which a notebook stores.


def best_to_see(outputs: Collection[str]) -> list[str]:
    """First come those that are made to be looked at."""
    return [name for name in ("overlay", "picture", "cutout", *outputs) if name in outputs]


class Result(Mapping[str, Any]):
    """The outputs by name: `result.mask` or `result["mask"]`. In Jupyter it is a picture."""

    __module__ = "kerf"
    __slots__ = ("__dict__", "_compute", "_outputs", "_source")

    def __init__(
        self, source: str, outputs: dict[str, Any], compute: Callable[[str], Any] | None = None
    ) -> None:
        """An output that is None is left to `compute`."""
        self._source = source
        self._outputs = outputs
        self._compute = compute
        # Here an output named `values` comes before the method of that name.
        vars(self).update({n: shown(value) for n, value in outputs.items() if value is not None})

    def __getitem__(self, name: str) -> Any:
        if name not in self._outputs:
            raise KeyError(self._lack(name))
        if name not in vars(self) and self._compute is not None:
            self._outputs[name] = self._compute(name)
            vars(self)[name] = shown(self._outputs[name])
        return vars(self)[name]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._outputs:
            raise AttributeError(name if name.startswith("_") else self._lack(name))
        return self[name]

    def __contains__(self, name: object) -> bool:
        return name in self._outputs

    def __dir__(self) -> list[str]:
        return [*self._outputs, "get", "items", "keys"]

    def _lack(self, name: str) -> str:
        return (
            f"this result of {self._source} has no output {name!r}. "
            f"It has {', '.join(self._outputs) or 'none'}."
        )

    def __iter__(self) -> Iterator[str]:
        return iter(self._outputs)

    def __len__(self) -> int:
        return len(self._outputs)

    def __reduce__(self) -> tuple[Any, ...]:
        for name in self._outputs:
            self.get(name)
        return Result, (self._source, self._outputs)

    def __repr__(self) -> str:
        waiting = "".join(f", {name}=..." for name in self._outputs if name not in vars(self))
        return f"<kerf.Result of {self._source}: {outline(vars(self))}{waiting}>"

    def _repr_png_(self) -> bytes | None:
        for name in best_to_see(self._outputs):
            value = self._outputs[name]
            if png := _picture(value[0] if isinstance(value, list) and value else value):
                return png
        return None


def _picture(value: Any) -> bytes | None:
    if not isinstance(value, Record):
        return None
    given, reading = {"any": value}, {}
    if value.type in FIELDS:
        data, shape = value["data"], value["grid"]["shape"]
        if len(shape) == 1:
            return None
        if (step := math.ceil(max(shape[-2:]) / _LONGEST_SIDE)) > 1:
            axes = "zyx"[-len(shape) :] + "c" * (data.ndim - len(shape))
            part = tuple(slice(None, None, step if axis in "yx" else 1) for axis in axes)
            given, reading = {value.type: data[part]}, {"axes": axes}
    try:
        return _native.picture(_native.Request(given, reading, 1), "the result")
    except Error:
        return None  # The text will do.
