"""Where the program, the plugins and the pipelines are."""

import os

_PACKAGE = os.path.dirname(os.path.realpath(__file__))

# In a wheel they are within the package. Elsewhere the package is ROOT/lib/kerf/python/kerf.
ROOT = (
    _PACKAGE
    if os.path.isdir(os.path.join(_PACKAGE, "bin"))
    else os.path.normpath(os.path.join(_PACKAGE, "../../../.."))
)
