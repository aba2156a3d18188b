"""Runs a node or pipeline once."""

import os
from collections.abc import Iterable
from typing import Any

from kerf import _native
from kerf._errors import Error, Mistake
from kerf._inputs import axes_hint, name_arguments, plain_inputs, take_reading
from kerf._plain import plain
from kerf._records import copied
from kerf._result import Result
from kerf._targets import Target, find_target

_MOST_THREADS = 2**16
_threads = 0


def set_threads(count: int) -> int:
    """Sets how many threads a call uses unless it has `threads=`, and returns the earlier setting.

    0, the default, means one for each core. The results are the same for any number.
    """
    global _threads
    earlier, _threads = _threads, thread_count(count)
    return earlier


def thread_count(given: int | None) -> int:
    if given is None:
        return _threads
    count: int = plain(given, "int", 0, "threads")
    if not isinstance(count, int) or count < 0:
        raise Mistake(f"threads is {given!r}, but must be at least 1, or 0 for all cores.")
    return min(count, _MOST_THREADS)


def output_names(given: str | Iterable[str] | None) -> list[str]:
    if given is None:
        return []
    names = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not names or not all(isinstance(name, str) for name in names):
        raise Mistake(f"outputs is {given!r}, but must be a name or several.")
    return names


def take_setting(target: Target, named: dict[str, Any], name: str) -> Any:
    """An input of the same name comes first."""
    return None if name in target.inputs else named.pop(name, None)


def run(pipeline: str | os.PathLike[str], /, *arguments: Any, **inputs: Any) -> Result:
    """Runs a pipeline or a node, and returns its outputs by name.

        kerf.run("grabcut", image=array, box=(x, y, width, height), outputs="mask").mask

    `pipeline` is the name of a shipped pipeline or of a node, a YAML file, or YAML text. Beside its
    inputs, of which None means absent, a call takes:

    outputs
        The name of the one to compute, or several. The default is all, but a costly one such as
        the marginals of solve-mrf waits until it is read.
    threads
        How many threads work on it. See `kerf.set_threads`.
    axes
        A letter for each axis of the arrays: "zyx" for a thin volume, "cyx" for channels first,
        "nc" for samples. `channel`, `time`, `slice` and `series` pick a part.
    spacing
        The size of a pixel along x, y and z.
    """
    target = find_target(pipeline)
    outputs = output_names(take_setting(target, inputs, "outputs"))
    threads = thread_count(take_setting(target, inputs, "threads"))
    reading = take_reading(inputs, target.inputs)
    name_arguments(target, arguments, inputs)
    values = plain_inputs(target, inputs, reading)
    request = _native.Request(
        values, reading, threads, outputs or target.usual_outputs, bool(outputs)
    )
    try:
        made = target.native.run(request)
    except Error as error:
        if hint := axes_hint(str(error), values, reading):
            error.args = (f"{error} {hint}",)
        raise
    if outputs or not target.on_request:
        return Result(target.name, made)
    # By the time that such an output is read, the caller may have changed its arrays.
    own = {name: copied(value, writable=True) for name, value in values.items()}

    def compute(name: str) -> Any:
        return target.native.run(_native.Request(own, reading, threads, [name], True))[name]

    return Result(target.name, made | dict.fromkeys(target.on_request), compute)
