// A plugin whose nodes are Python functions. kerf/_serving.py is the other side.
#pragma once

#include "runner/foreign/python_process.h"

namespace kerf {

// For a Library. A program that has no Python of its own starts one when a plugin first needs it.
PythonLoader python_loader(Python own_python = {});

}  // namespace kerf
