"""Each pipeline and node as a function, made from its declaration when it is first used."""

import inspect
import textwrap
import types
from collections.abc import Callable, Iterable
from typing import Any

from kerf import _native
from kerf._calls import run
from kerf._errors import Error
from kerf._records import FIELDS, shown
from kerf._result import Result
from kerf._targets import Port, Target, find_target, python_name

# Beside the inputs. The last two are only for what takes arrays.
SETTINGS = {
    "outputs": "The name of the one to compute, or several. The default is all.",
    "threads": "How many threads work on it.",
    "axes": 'A letter for each axis of the arrays, such as "zyx", "cyx" or "nc".',
    "spacing": "The size of a pixel along x, y and z.",
}


def pipelines() -> dict[str, str]:
    """By their names in Python, as are the next two."""
    return {python_name(name): name for name in _native.pipelines()}


def plugins() -> dict[str, str]:
    return {python_name(name): name for name in _native.plugins()}


def nodes(plugin: str) -> dict[str, str]:
    return {python_name(name.partition(".")[2]): name for name in _native.nodes(plugin)}


def names() -> set[str]:
    return {*pipelines(), *plugins()}


def find(name: str) -> object:
    """A pipeline's function or a plugin's module. Where both have the name, it is both."""
    pipeline, plugin = pipelines().get(name), plugins().get(name)
    if pipeline is None and plugin is None:
        raise AttributeError(f"module 'kerf' has no attribute {name!r}")
    try:
        members = nodes(plugin) if plugin else {}
    except Error as error:
        raise AttributeError(str(error)) from None
    functions = {own: _function(whole, f"{name}.{own}") for own, whole in members.items()}
    found: object
    if pipeline:
        found = _function(pipeline, name)
    else:
        found = types.ModuleType(f"kerf.{name}", f"The nodes of the plugin {plugin}.")
    vars(found).update(functions, __all__=list(functions))
    return found


def _function(whole_name: str, qualified: str) -> Callable[..., Result]:
    def function(*arguments: Any, **inputs: Any) -> Result:
        return run(whole_name, *arguments, **inputs)

    target = find_target(whole_name)
    function.__module__ = "kerf"
    function.__qualname__ = qualified  # By which it is pickled.
    function.__name__ = qualified.rpartition(".")[2]
    function.__doc__ = docstring(target)
    vars(function)["__signature__"] = inspect.Signature(parameters(target))
    return function


def settings(target: Target) -> list[str]:
    takes_arrays = any(port.type in FIELDS for port in target.inputs.values())
    return [name for name in [*SETTINGS][: 4 if takes_arrays else 2] if name not in target.inputs]


def parameters(target: Target) -> list[inspect.Parameter]:
    made: list[inspect.Parameter] = []
    kind: Any = inspect.Parameter.POSITIONAL_OR_KEYWORD
    for port in target.inputs.values():
        default = inspect.Parameter.empty if port.required else shown(port.default)
        if port.required and made and made[-1].default is not inspect.Parameter.empty:
            kind = inspect.Parameter.KEYWORD_ONLY
        listed = default.tolist() if hasattr(default, "tolist") else default
        made.append(inspect.Parameter(python_name(port.name), kind, default=listed))
    kind = inspect.Parameter.KEYWORD_ONLY
    return made + [inspect.Parameter(name, kind, default=None) for name in settings(target)]


def docstring(target: Target) -> str:
    def entries(ports: Iterable[Port]) -> list[tuple[str, str]]:
        return [(f"{python_name(port.name)} : {port.summary}", port.about) for port in ports]

    sections = {
        "Parameters": entries(target.inputs.values())
        + [(f"{name} : optional", SETTINGS[name]) for name in settings(target)],
        "Returns": entries(target.outputs.values()),
    }
    lines = textwrap.wrap(target.about, 88)
    for title, rows in sections.items():
        lines += ["", title, "-" * len(title)]
        for head, about in rows:
            lines += [head, *("    " + line for line in textwrap.wrap(about, 84))]
    return "\n".join(lines)
