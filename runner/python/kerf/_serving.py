"""Answers the runner's requests about Python plugins. See runner/foreign/python_plugin.cpp."""

import importlib.util
import os
import sys
import threading
from types import ModuleType
from typing import Any

from kerf._nodes import Node, defined

_modules: dict[str, ModuleType] = {}
_importing = threading.RLock()


def answer(request: list[Any]) -> Any:
    """[[plugin, file]] gets the declarations, and [[plugin, file], node, inputs] the outputs."""
    (plugin, file), *call = request
    nodes = _nodes_in(_module(plugin, file)) if file else defined.get(plugin, {})
    if not call:
        return [node.declaration() for node in nodes.values()]
    name, inputs = call
    return nodes[name].call(inputs)


def _nodes_in(module: ModuleType) -> dict[str, Node]:
    functions = [member for member in [*vars(module).values()] if callable(member)]
    marks = [getattr(function, "__dict__", {}).get("_kerf_node") for function in functions]
    return {node.name: node for node in marks if isinstance(node, Node)}


def _module(plugin: str, file: str) -> ModuleType:
    """A file is imported once, be it by the user or by kerf."""
    with _importing:
        if file not in _modules:
            _modules[file] = _already_imported(plugin, file) or _import(plugin, file)
        return _modules[file]


def _already_imported(plugin: str, file: str) -> ModuleType | None:
    for name, module in [*sys.modules.items()]:
        if name == "__main__" or name.rpartition(".")[2] == plugin:
            source = getattr(module, "__file__", None)
            if source and os.path.realpath(source) == os.path.realpath(file):
                return module
    return None


def _import(plugin: str, file: str) -> ModuleType:
    folder = os.path.dirname(file)
    if folder not in sys.path:
        sys.path.append(folder)  # For the modules beside it.
    # It must not take the place of another module of its name, such as torch.
    other = None if plugin in sys.modules else importlib.util.find_spec(plugin)
    is_free = other is not None and os.path.realpath(other.origin or "") == os.path.realpath(file)
    name = plugin if is_free else f"_kerf_plugin_{len(_modules)}_{plugin}"
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module
