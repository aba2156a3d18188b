"""Finds nodes and pipelines, and remembers each until what it was made from changes."""

import keyword
import os
from typing import Any, NamedTuple

from kerf import _native, _nodes


def python_name(name: str) -> str:
    name = name.replace("-", "_")
    return name + "_" if keyword.iskeyword(name) else name


class Port(NamedTuple):
    name: str
    about: str
    summary: str  # "int = 5, at least 1"
    type: str
    lists: int
    required: bool
    choices: list[str]
    default: Any = None


class Target:
    def __init__(self, name: str) -> None:
        self.native = _native.Target(name)
        described = self.native.describe()
        self.name: str = described.name
        self.about: str = described.about
        self.inputs = {port.name: Port(**port) for port in described.inputs}
        self.outputs = {port.name: Port(**port) for port in described.outputs}
        self.python_names = {python_name(n): n for n in self.inputs if python_name(n) != n}
        self.on_request: list[str] = described.on_request
        self.usual_outputs = [name for name in self.outputs if name not in self.on_request]
        self._files: list[str] = described.files
        self._stamp = self._current_stamp()

    def input(self, name: str) -> Port:
        """Also one of an inner node: "fit.colors.components"."""
        return self.inputs.get(name) or Port(**self.native.describe_input(name))

    def is_current(self) -> bool:
        return self._stamp == self._current_stamp()

    def _current_stamp(self) -> object:
        return _nodes.definitions, [_file_stamp(file) for file in self._files]


def _file_stamp(file: str) -> tuple[int, int, int] | None:
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_ctime_ns


_MOST_TARGETS = 512
_known: dict[str, Target] = {}


def find_target(pipeline: str | os.PathLike[str]) -> Target:
    name = os.fsdecode(pipeline)
    if "\n" not in name and ("/" in name or name.lower().endswith((".yaml", ".yml"))):
        name = os.path.join(os.getcwd(), name)
    target = _known.get(name)
    if target is None or not target.is_current():
        if len(_known) >= _MOST_TARGETS:
            _known.clear()
        target = _known[name] = Target(name)
    return target
