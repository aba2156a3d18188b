"""Prints the seconds of a pipeline's second call from Python, on arrays."""

import json
import sys
import timeit

import kerf

TYPES = {"labels": "labels", "seeds": "seeds", "trimap": "trimap", "unary": "unary"}


def value(name, given):
    if isinstance(given, list):
        return [value(name, item) for item in given]
    return kerf.read(given, type=TYPES.get(name, "image")) if given.startswith("/") else given


pipeline, inputs, output = json.load(sys.stdin)
inputs = {name: value(name, given) for name, given in inputs.items()}
print(timeit.repeat(lambda: kerf.run(pipeline, **inputs, outputs=output), number=1, repeat=2)[1])
