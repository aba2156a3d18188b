"""A run that is kept, and repeats only what a change has made stale."""

import os
import threading
from collections.abc import Iterable
from typing import Any

from kerf import _native
from kerf._calls import output_names, take_setting, thread_count
from kerf._inputs import name_arguments, plain_inputs, take_reading
from kerf._records import copied, shown
from kerf._result import Result, best_to_see
from kerf._targets import find_target


class Kept:
    """A pipeline that is run again and again on inputs that change a little.

        cut = kerf.Kept("grabcut", image=image, box=box)
        cut.mask
        cut.strokes = strokes
        cut.mask  # Only what depends on the strokes runs again.

    It takes what `kerf.run` takes, but for `outputs`: each is computed when it is asked for. An
    input that can be written to is copied, so painting into it and assigning it again is a change.
    The arrays that come out are read-only.
    """

    __module__ = "kerf"
    __slots__ = ("_lock", "_native", "_outputs", "_reading", "_target", "_threads")

    def __init__(self, pipeline: str | os.PathLike[str], /, *arguments: Any, **inputs: Any) -> None:
        self._target = find_target(pipeline)
        self._native = _native.Kept(self._target.native)
        self._threads = take_setting(self._target, inputs, "threads")
        self._reading = take_reading(inputs, self._target.inputs)
        self._outputs: dict[str, Any] = {}  # Those asked for since the last change.
        self._lock = threading.Lock()
        name_arguments(self._target, arguments, inputs)
        self.update(**inputs)

    def update(self, /, **inputs: Any) -> None:
        """Changes several inputs, or none if one is wrong. None takes an input away."""
        name_arguments(self._target, (), inputs)
        values = plain_inputs(self._target, inputs, self._reading)
        own = {name: copied(values.get(name), writable=True) for name in inputs}
        with self._lock:
            self._outputs = {}
            self._native.update(_native.Request(own, self._reading, thread_count(self._threads)))

    def run(self, outputs: str | Iterable[str] | None = None) -> Result:
        """Computes these outputs, or the usual ones. That can be quicker than one after another."""
        named = output_names(outputs)
        names = named or self._target.usual_outputs
        with self._lock:
            if not self._outputs.keys() >= set(names):
                request = _native.Request({}, {}, thread_count(self._threads), names, bool(named))
                self._outputs.update(self._native.run(request))
            return Result(
                self._target.name, {n: self._outputs[n] for n in names if n in self._outputs}
            )

    @property
    def inputs(self) -> dict[str, Any]:
        """Those that are given."""
        with self._lock:
            return {name: shown(value) for name, value in self._native.inputs().items()}

    def __getitem__(self, name: str) -> Any:
        """An output, or if there is none of that name, an input."""
        if name not in self._target.outputs and name in self._target.inputs:
            return self.inputs.get(name, self._target.inputs[name].default)
        return self.run(name)[name]

    def __setitem__(self, name: str, given: Any) -> None:
        self.update(**{name: given})

    def __delitem__(self, name: str) -> None:
        self[name] = None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in {*self._target.outputs, *self._target.inputs}:
            raise AttributeError(f"this kept run has no input or output {name!r}")
        return self[name]

    def __setattr__(self, name: str, given: Any) -> None:
        if name in Kept.__slots__:
            super().__setattr__(name, given)
        else:
            self[name] = given

    def __delattr__(self, name: str) -> None:
        self[name] = None

    def __dir__(self) -> list[str]:
        return ["inputs", "run", "update", *{*self._target.inputs, *self._target.outputs}]

    def __repr__(self) -> str:
        return f"<kerf.Kept {self._target.name}>"

    def _repr_png_(self) -> bytes | None:
        return self.run(best_to_see(self._target.outputs)[0])._repr_png_()
