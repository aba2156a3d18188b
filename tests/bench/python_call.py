"""Prints the seconds of a pipeline's second call from Python, on arrays."""

import json
import sys
import timeit

import kerf

NAMED_FOR_THEIR_TYPE = {"labels", "seeds", "trimap", "unary"}


def value(name, given):
    if isinstance(given, list):
        return [value(name, item) for item in given]
    kind = name if name in NAMED_FOR_THEIR_TYPE else "image"
    return kerf.read(given, type=kind) if given.startswith("/") else given


pipeline, inputs, output = json.load(sys.stdin)
inputs = {name: value(name, given) for name, given in inputs.items()}
print(timeit.repeat(lambda: kerf.run(pipeline, **inputs, outputs=output), number=1, repeat=2)[1])
