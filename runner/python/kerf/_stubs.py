"""Writes __init__.pyi from the declarations:  python -m kerf._stubs FILE"""

import inspect
import sys
import textwrap
from pathlib import Path

import kerf
from kerf import _functions
from kerf._records import FIELDS
from kerf._targets import Port, Target, find_target, python_name

_HEAD = """\
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL.Image import Image as _PilImage

_Path: TypeAlias = str | PathLike[str]
_Array: TypeAlias = ArrayLike | _Path
_Field: TypeAlias = _Array | _PilImage | Record
_Record: TypeAlias = Mapping[str, Any] | _Path
"""
_GIVEN = {
    **dict.fromkeys(FIELDS, "_Field"),
    "any": "Any",
    "array": "_Array",
    "bool": "bool",
    "box": "Sequence[float | str] | NDArray[Any] | _Record",
    "bytes": "bytes",
    "float": "float",
    "int": "int",
    "points": "_Array",
    "strokes": "_Field | Mapping[str, Any]",
    "table": "Any",
    "text": "str | _Path | float | Sequence[float]",
}
_RETURNED = {
    **dict.fromkeys([*FIELDS, "array"], "NDArray[Any]"),
    **dict.fromkeys(["features", "unary"], "NDArray[np.floating[Any]]"),
    **dict.fromkeys(["labels", "seeds"], "NDArray[np.int32]"),
    **{name: name for name in ("bool", "bytes", "float", "int")},
    "any": "Any",
    "box": "tuple[Any, ...]",
    "mask": "NDArray[np.bool_]",
    "points": "NDArray[np.float64]",
    "table": "dict[str, Any]",
    "text": "str",
}
_SETTINGS = {
    "outputs": "str | Iterable[str] | None",
    "threads": "int | None",
    "axes": "str | None",
    "spacing": "float | Sequence[float] | None",
}


class _Source(str):
    """What a signature shows as it is."""

    def __repr__(self) -> str:
        return str(self)


def _given(port: Port) -> str:
    hint = _GIVEN.get(port.type, "_Record")
    if port.choices and port.type == "text":
        hint = f"Literal{port.choices}"
    if port.lists > 0:
        hint = f"Iterable[{hint}] | {'float' if port.type in ('int', 'float') else '_Path'}"
    return hint if port.required else f"{hint} | None"


def _returned(port: Port) -> str:
    return "list[" * port.lists + _RETURNED.get(port.type, "Record") + "]" * port.lists


def _result_class(target: Target) -> str:
    return "_" + target.name.title().replace("-", "").replace("_", "").replace(".", "_")


def _result(target: Target) -> str:
    return f"class {_result_class(target)}(Result):\n" + "".join(
        # Mapping has methods of some of these names.
        f"    {name}: {'Any' if hasattr(dict, name) else _returned(port)}\n"
        for name, port in target.outputs.items()
        if name == python_name(name)
    )


def _function(name: str, target: Target, *first: str) -> str:
    hints = _SETTINGS | {python_name(port.name): _given(port) for port in target.inputs.values()}
    parameters = [inspect.Parameter(own, inspect.Parameter.POSITIONAL_ONLY) for own in first]
    parameters += [
        p.replace(annotation=_Source(hints[p.name])) for p in _functions.parameters(target)
    ]
    signature = inspect.Signature(parameters, return_annotation=_Source(_result_class(target)))
    about = _functions.docstring(target).replace("\\", "\\\\").replace('"""', r"\"\"\"")
    return f"def {name}{signature}:\n" + textwrap.indent(f'"""{about}\n"""\n', "    ")


def stubs() -> str:
    parts = [f'"""{kerf.__doc__}"""\n', _HEAD]
    parts += [f"from kerf.{home} import {name} as {name}" for name, home in kerf._HOMES.items()]
    parts += ["", "_HOMES: dict[str, str]\n"]
    pipelines = {name: find_target(whole) for name, whole in _functions.pipelines().items()}
    parts += map(_result, pipelines.values())
    for name, plugin in _functions.plugins().items():
        members = {own: find_target(whole) for own, whole in _functions.nodes(plugin).items()}
        parts += map(_result, members.values())
        if name in pipelines:
            members["__call__"] = pipelines.pop(name)
        methods = "".join(_function(own, target, "self") for own, target in members.items())
        holder = f"_{name.title()}Plugin"
        parts += [f"class {holder}:\n{textwrap.indent(methods, '    ')}", f"{name}: {holder}\n"]
    return "\n".join([*parts, *(_function(name, target) for name, target in pipelines.items())])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(stubs(), encoding="utf-8")
