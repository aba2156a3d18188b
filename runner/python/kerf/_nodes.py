"""Nodes that are written in Python."""

import dataclasses
import inspect
import os
import sys
import typing
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, overload

from kerf._annotations import Declared, declare
from kerf._errors import Mistake
from kerf._plain import plain
from kerf._records import Record, copied

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Node:
    def __init__(self, function: Callable[..., Any], name: str, output: str | None) -> None:
        self.function = function
        self.name = name
        hints = typing.get_type_hints(function, include_extras=True)
        self.inputs: list[Declared] = []
        self.absent: dict[str, None] = {}  # Those that may be None but have no default.
        for parameter in inspect.signature(function).parameters.values():
            self.inputs.append(self._input(parameter, hints.get(parameter.name)))
        returned = hints.get("return")
        self.has_fields = _has_fields(returned)
        if self.has_fields:
            fields = typing.get_type_hints(returned, include_extras=True).items()
            self.outputs = [declare(n, hint, f"output {n!r} of {name}") for n, hint in fields]
        else:
            self.outputs = [declare("", returned, f"what {name} returns")]
            self.outputs[0].name = output or "result"

    def _input(self, parameter: inspect.Parameter, hint: Any) -> Declared:
        role = f"input {parameter.name!r} of {self.name}"
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise Mistake(f"{role} cannot be given by its name.")
        port = declare(parameter.name, hint, role)
        if isinstance(parameter.default, int | float | str) and not port.list:
            port.default = (
                str(parameter.default).lower() if port.type == "bool" else str(parameter.default)
            )
        elif parameter.default is not parameter.empty:
            port.optional = True
        elif port.optional:
            self.absent[port.name] = None
        return port

    def declaration(self) -> Record:
        return Record(
            "any",
            {
                "name": self.name,
                "about": " ".join((self.function.__doc__ or "").split()),
                "inputs": [port.record() for port in self.inputs],
                "outputs": [port.record() for port in self.outputs],
            },
        )

    def call(self, inputs: Record) -> Record:
        arguments: dict[str, Any] = {**self.absent, **inputs}
        for port in self.inputs:
            if port.type == "float" and type(arguments.get(port.name)) is int:
                arguments[port.name] = float(arguments[port.name])
        returned = self.function(**arguments)
        outputs = {}
        for port in self.outputs:
            given = self._field(returned, port.name) if self.has_fields else returned
            value = plain(given, port.type, port.list, f"output '{port.name}'")
            # A caller may write to what it gets.
            outputs[port.name] = copied(value, writable=False)
        return Record("any", outputs)

    def _field(self, returned: Any, name: str) -> Any:
        if isinstance(returned, Mapping):
            return returned.get(name)
        if type(returned) is tuple and len(returned) == len(self.outputs):
            return returned[[port.name for port in self.outputs].index(name)]
        return getattr(returned, name, None)


def _has_fields(hint: Any) -> bool:
    is_named_tuple = isinstance(hint, type) and issubclass(hint, tuple) and hasattr(hint, "_fields")
    return is_named_tuple or dataclasses.is_dataclass(hint) or typing.is_typeddict(hint)


# By the name of the plugin and of the node.
defined: dict[str, dict[str, Node]] = {}
definitions = 0


@overload
def node(function: _Function, /) -> _Function: ...
@overload
def node(*, name: str = "", output: str | None = None) -> Callable[[_Function], _Function]: ...
def node(function: Any = None, /, *, name: str = "", output: str | None = None) -> Any:
    """Makes a node of an annotated function, which can still be called as before.

        @kerf.node
        def bright(image: kerf.Image, level: float = 128) -> kerf.Mask:
            return image.mean(axis=2) > level

    In acme.py, that is the node `acme.bright`, for any pipeline beside that file. In a notebook,
    say `name="acme.bright"`. The output is named `output`, or else "result". For several, annotate
    a NamedTuple, a TypedDict or a dataclass.
    """

    def mark(function: _Function) -> _Function:
        global definitions
        plugin, _, own_name = (name or function.__name__).rpartition(".")
        made = vars(function)["_kerf_node"] = Node(function, own_name, output)
        defined.setdefault(plugin or _plugin_of(function), {})[own_name] = made
        definitions += 1
        return function

    return mark if function is None else mark(function)


def _plugin_of(function: Callable[..., Any]) -> str:
    """A script's nodes are named for its file, as they are for the `kerf` command."""
    module = function.__module__
    file = getattr(sys.modules.get(module), "__file__", None)
    if file and module in ("__main__", "__mp_main__"):
        return str(os.path.splitext(os.path.basename(file))[0])
    return module.rpartition(".")[2]
