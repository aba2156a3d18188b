// Values as Python objects, and back. Arrays share their memory both ways.
//
//   bool, int, float   the same         array    numpy.ndarray
//   text, bytes        str, bytes       list     list
//   record             kerf.Record      absent   None
//
// All of this needs the GIL.
#pragma once

#include <pybind11/pybind11.h>

#include "runner/engine/call.h"

namespace kerf::python {

namespace py = pybind11;

void define_values(py::module_& module);

Value from_python(py::handle object);

// An array may be written to if `lent` is given and none of those values has its memory.
py::object to_python(const Value& value, const Values* lent = nullptr);

// Bytes that are not UTF-8 survive the way there and back, as in the names of files.
std::string text_from(py::handle text);
py::str text_to(std::string_view text);

// A value may die on any thread, but only with the GIL can its array be given back to Python.
// Waiting for the GIL there could deadlock, and at exit would crash. So the arrays queue until one
// of these is destroyed.
struct GiveBack {
  GiveBack() = default;
  GiveBack(const GiveBack&) = delete;
  GiveBack& operator=(const GiveBack&) = delete;
  ~GiveBack();
};

}  // namespace kerf::python
