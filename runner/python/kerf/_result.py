"""The outputs of a run."""

from collections.abc import Iterator, Mapping
from typing import Any

from kerf import _native
from kerf._errors import Error
from kerf._records import Record, outline, shown

# Outputs of these names are made to be looked at.
FOR_THE_EYE = ("overlay", "picture", "cutout")


class Result(Mapping[str, Any]):
    """The outputs by name: `result.mask` or `result["mask"]`. In Jupyter it is a picture."""

    __module__ = "kerf"
    __slots__ = ("__dict__", "_outputs", "_source")

    def __init__(self, source: str, outputs: dict[str, Any]) -> None:
        self._source = source
        self._outputs = outputs
        # Here an output named `values` comes before the method of that name.
        vars(self).update({name: shown(value) for name, value in outputs.items()})

    def __getitem__(self, name: str) -> Any:
        if name not in self._outputs:
            raise KeyError(self._lack(name))
        return vars(self)[name]

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name if name.startswith("_") else self._lack(name))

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
        return Result, (self._source, self._outputs)

    def __repr__(self) -> str:
        return f"<kerf.Result of {self._source}: {outline(vars(self))}>"

    def _repr_png_(self) -> bytes | None:
        for name in sorted(self._outputs, key=lambda name: name not in FOR_THE_EYE):
            value = self._outputs[name]
            if png := _picture(value[0] if isinstance(value, list) and value else value):
                return png
        return None


def _picture(value: Any) -> bytes | None:
    if not isinstance(value, Record) or ("grid" in value and len(value["grid"]["shape"]) == 1):
        return None
    try:
        return _native.picture(_native.Request({"any": value}, {}, [], 0), "the result")
    except Error:
        return None  # The text will do.
