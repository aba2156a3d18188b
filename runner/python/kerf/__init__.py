"""Image segmentation: NumPy arrays in, NumPy arrays out.

    result = kerf.grabcut(image, box=(x, y, width, height))
    result.mask

Each pipeline is a function, such as `kerf.smooth_labels`, and so is each node, such as
`kerf.features.color`. `kerf.run` takes either by name, or a YAML file. `kerf.Kept` runs one again
after a change, and `kerf.node` makes a node of a Python function.
"""

from importlib import import_module as _import_module

# Nothing is imported before it is used: the `kerf` command must start at once, and it may run a
# node in a Python for which the native module was not built.
_HOMES = {
    name: module
    for module, names in {
        "_annotations": "Array Box Features Image Labels Mask Points Range Seeds Strokes Table "
        "Trimap Type Unary",
        "_calls": "run set_threads",
        "_errors": "Error Mistake",
        "_files": "read write",
        "_kept": "Kept",
        "_native": "__version__",
        "_nodes": "node",
        "_records": "Record record_of",
        "_result": "Result",
    }.items()
    for name in names.split()
}


def __getattr__(name: str) -> object:
    if name == "__all__":
        return __dir__()
    if name in _HOMES:
        found = getattr(_import_module(f"kerf.{_HOMES[name]}"), name)
    elif name.startswith("_"):
        raise AttributeError(f"module 'kerf' has no attribute {name!r}")
    else:
        try:
            found = _import_module("kerf._functions").find(name)
        except ImportError as error:  # pickle, for one, asks every module for its names.
            raise AttributeError(f"kerf.{name} needs the native module: {error}") from error
    globals()[name] = found
    return found


def __dir__() -> list[str]:
    own = [name for name in _HOMES if not name.startswith("_")]
    return sorted([*own, *_import_module("kerf._functions").names()])
