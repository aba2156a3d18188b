"""The arguments of a call, as the runner takes them."""

import math
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from kerf import _native
from kerf._errors import Error, Mistake
from kerf._plain import is_pil_image, plain, spelled
from kerf._records import FIELDS, Record
from kerf._targets import Target

_PICKS = ("channel", "series", "slice", "time")
READ_OPTIONS = ("axes", "spacing", *_PICKS)


def name_arguments(target: Target, arguments: tuple[Any, ...], named: dict[str, Any]) -> None:
    """Adds the positional arguments to the others, and gives each the name of its input."""
    if len(arguments) > len(target.inputs):
        raise Mistake(f"{target.name} has {len(target.inputs)} inputs, but got {len(arguments)}.")
    for name in [name for name in named if name in target.python_names]:
        named[target.python_names[name]] = named.pop(name)
    for name, given in zip(target.inputs, arguments):
        if name in named:
            raise Mistake(f"input {name!r} is given twice.")
        named[name] = given


def take_reading(named: dict[str, Any], inputs: Mapping[str, object]) -> dict[str, str]:
    """Takes out axes=, spacing= and so on, unless they are inputs."""
    reading = {}
    for name in READ_OPTIONS:
        if name in named and name not in inputs and (given := named.pop(name)) is not None:
            reading[name] = spelled(given, f"text or numbers for {name}")
    return reading


def plain_inputs(target: Target, named: dict[str, Any], reading: dict[str, str]) -> dict[str, Any]:
    """Leaves out those that are None."""
    inputs = {}
    for name, given in named.items():
        port = target.input(name)
        if given is not None:
            inputs[name] = plain_input(given, port.type, port.lists, f"input '{name}'", reading)
    return inputs


def plain_input(given: Any, wanted: str, lists: int, role: str, reading: dict[str, str]) -> Any:
    if lists == 0 and type(given) is not np.ndarray:
        if wanted in ("labels", "mask", "seeds") and is_pil_image(given):
            if given.mode != "1":
                return _by_way_of_file(given, wanted, role)
        elif wanted in ("box", "strokes") and isinstance(given, dict):
            return _by_way_of_file(given, wanted, role)
    if lists > 0 and isinstance(given, list | tuple):
        return [
            plain_input(item, wanted, lists - 1, f"item {i} of {role}", reading)
            for i, item in enumerate(given)
        ]
    value = plain(given, wanted, lists, role)
    if type(value) is float and wanted == "float" and not math.isfinite(value):
        raise Mistake(f"{role}: '{value}' is not a number.")
    # A part can be picked only from a bare array.
    if reading and type(value) is Record and value.type in FIELDS:
        return value["data"] if any(pick in reading for pick in _PICKS) else value
    return value


def axes_hint(message: str, inputs: dict[str, Any], reading: dict[str, str]) -> str:
    """For an error that gives the size of a volume which may be a picture with channels first."""
    for name, given in inputs.items():
        if type(given) is np.ndarray and given.ndim == 3 and "axes" not in reading:
            depth, height, width = given.shape
            if depth <= 4 < width and f"{width}x{height}x{depth}" in message:
                return f'If the first axis of {name!r} is its channels, add axes="cyx".'
    return ""


def _by_way_of_file(given: Any, wanted: str, role: str) -> Any:
    """What the colours of a picture mean as labels, and JSON as strokes, only the readers know."""
    import json
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        file = os.path.join(folder, "given.json" if isinstance(given, dict) else "given.image")
        try:
            if isinstance(given, dict):
                with open(file, "w") as text:
                    json.dump(given, text, default=lambda array: np.asarray(array).tolist())
            else:
                from kerf._pil import save_exactly

                save_exactly(given, file)
            value = _native.convert(_native.Request({wanted: file}, {}, 1), role)
        except Error as error:
            raise Mistake(str(error).replace(file, role)) from None
        except (TypeError, ValueError, RecursionError) as error:
            raise Mistake(f"{role}: {error}") from None
    if "grid" in value:
        value["grid"]["file"]._fields["name"] = role
    return value
