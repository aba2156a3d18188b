"""What the annotations of a Python node say about its ports."""

import math
import types
import typing
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kerf._errors import Mistake
from kerf._records import Record


@dataclass(frozen=True)
class Type:
    """Any type of kerf's, by name: `Annotated[kerf.Record, kerf.Type("clustering.model")]`."""

    name: str


@dataclass(frozen=True)
class Range:
    """The limits of a number: `Annotated[float, kerf.Range(0, 1)]`."""

    min: float = -math.inf
    max: float = math.inf


Array: TypeAlias = Annotated[NDArray[Any], Type("array")]
Box: TypeAlias = Annotated[tuple[Any, ...], Type("box")]
Features: TypeAlias = Annotated[NDArray[Any], Type("features")]
Image: TypeAlias = Annotated[NDArray[Any], Type("image")]
Labels: TypeAlias = Annotated[NDArray[Any], Type("labels")]
Mask: TypeAlias = Annotated[NDArray[Any], Type("mask")]
Points: TypeAlias = Annotated[NDArray[Any], Type("points")]
Seeds: TypeAlias = Annotated[NDArray[Any], Type("seeds")]
Strokes: TypeAlias = Annotated[NDArray[Any], Type("strokes")]
Table: TypeAlias = Annotated[dict[str, Any], Type("table")]
Trimap: TypeAlias = Annotated[NDArray[Any], Type("trimap")]
Unary: TypeAlias = Annotated[NDArray[Any], Type("unary")]

_OWN_TYPES: dict[Any, str] = {
    Any: "any",
    Record: "any",
    bool: "bool",
    bytes: "bytes",
    float: "float",
    int: "int",
    np.ndarray: "array",
    str: "text",
}


@dataclass
class Declared:
    """A port, with the fields that runner/foreign/python_plugin.cpp reads."""

    name: str
    about: str = ""
    type: str = ""
    list: bool = False
    optional: bool = False
    default: str | None = None
    min: float = -math.inf
    max: float = math.inf
    choices: str | None = None

    def record(self) -> Record:
        return Record("any", vars(self))


def declare(name: str, annotation: Any, role: str) -> Declared:
    port = Declared(name)
    _read(annotation, port)
    if not port.type:
        raise Mistake(
            f"{role} needs an annotation such as kerf.Image, kerf.Mask, float, str or list[int]."
        )
    return port


def _read(annotation: Any, port: Declared) -> None:
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        _read(parts[0], port)
        for note in parts[1:]:
            if isinstance(note, Type):
                port.type = note.name
            elif isinstance(note, Range):
                port.min, port.max = float(note.min), float(note.max)
            elif isinstance(note, str):
                port.about = note
    elif origin in (typing.Union, types.UnionType) and len(parts) == 2 and type(None) in parts:
        port.optional = True
        _read(parts[parts[0] is type(None)], port)
    elif origin in (list, Sequence) and parts and not port.list:
        port.list = True
        _read(parts[0], port)
    elif origin is Literal:
        port.type = _OWN_TYPES.get(type(parts[0]), "")
        port.choices = "|".join(map(str, parts))
    elif hasattr(annotation, "__value__"):  # An alias made by the `type` statement.
        _read(annotation.__value__, port)
    else:
        port.type = _OWN_TYPES.get(origin or annotation, "")
