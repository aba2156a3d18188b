#include "runner/python/values.h"

#include <algorithm>

namespace kerf::python {
namespace {

constexpr int deepest_value = 64;
// The buffer protocol's letter for each kerf_dtype.
constexpr std::string_view dtype_letters = "?BbHhIiLlfd";

// They are never released, for the interpreter may be gone by then.
py::handle record_class;
py::handle ndarray_class;
py::handle asarray;

struct Loan {
  Py_buffer buffer{};
  Loan* next = nullptr;
};

// A stack without a lock, which a fork could catch while it is held.
std::atomic<Loan*> ended_loans{nullptr};

void end_loan(Loan* loan) {
  loan->next = ended_loans.load();
  while (!ended_loans.compare_exchange_weak(loan->next, loan)) {
  }
}

// What an ndarray of kerf's is a view of.
struct Memory {
  GiveBack after_the_value;
  Value value;
  bool writable = false;
};

py::buffer_info describe_memory(const Memory& memory) {
  const Array array(memory.value);
  return {memory.value.raw()->data,
          size_of(array.dtype()),
          std::string(1, dtype_letters[array.dtype()]),
          array.rank(),
          Shape(array.shape().begin(), array.shape().end()),
          Shape(array.strides().begin(), array.strides().end()),
          !memory.writable};
}

// The value that it was made from, if it still shows just that. Its rows are padded already.
Value own_array(py::handle array, const Array& seen) {
  const py::object base = array.attr("base");
  PyObject* exporter = PyMemoryView_Check(base.ptr()) ? PyMemoryView_GET_BASE(base.ptr()) : nullptr;
  if (exporter == nullptr || !py::isinstance<Memory>(exporter)) return {};
  const Array own(py::handle(exporter).cast<const Memory&>().value);
  const bool same = own.bytes() == seen.bytes() && own.dtype() == seen.dtype() &&
                    std::ranges::equal(own.shape(), seen.shape()) &&
                    std::ranges::equal(own.strides(), seen.strides());
  return same ? own.value() : Value();
}

Value borrow_array(py::handle array) {
  std::unique_ptr<Loan, void (*)(Loan*)> loan(new Loan, end_loan);
  const Py_buffer& buffer = loan->buffer;
  if (PyObject_GetBuffer(array.ptr(), &loan->buffer, PyBUF_RECORDS_RO) != 0)
    throw py::error_already_set();
  const std::string_view format = buffer.format;
  const std::size_t dtype = dtype_letters.find(format == "q" ? "l" : format == "Q" ? "L" : format);
  if (format.size() != 1 || dtype == std::string_view::npos)
    throw py::type_error(concat("kerf has no arrays of the format '", format, "'."));
  const Array seen = Array::view(std::move(loan), buffer.buf, static_cast<DType>(dtype),
                                 {buffer.shape, buffer.shape + buffer.ndim},
                                 {buffer.strides, buffer.strides + buffer.ndim});
  const Value own = own_array(array, seen);
  return own ? own : seen.value();
}

Value convert(py::handle object, int depth) {
  PyObject* raw = object.ptr();
  if (object.is_none()) return {};
  if (PyBool_Check(raw)) return to_value(raw == Py_True);
  if (PyLong_Check(raw)) return to_value(object.cast<Index>());
  if (PyFloat_Check(raw)) return to_value(object.cast<double>());
  if (PyUnicode_Check(raw)) return Value::of_text(text_from(object));
  if (PyBytes_Check(raw)) return Bytes(object.cast<std::string>()).value();
  if (py::isinstance(object, ndarray_class)) return borrow_array(object);
  if (depth == deepest_value) throw Error("a value is nested more than ", depth, " deep.");
  if (PyList_Check(raw)) {
    Values items;
    for (const py::handle item : object) items.push_back(convert(item, depth + 1));
    return Value::list(std::move(items));
  }
  if (!py::isinstance(object, record_class))
    throw py::type_error(concat("kerf has no values of the type ", Py_TYPE(raw)->tp_name, "."));
  std::vector<Value::Named> fields;
  for (const auto& [name, field] : py::dict(object.attr("_fields")))
    fields.push_back({text_from(name), convert(field, depth + 1)});
  return Value::record(text_from(object.attr("type")), std::move(fields));
}

bool holds_address(const Value& value, const std::byte* address) {
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (holds_address(value.at(i), address)) return true;
  }
  if (!value.is(KERF_ARRAY)) return false;
  const Array array(value);
  const std::byte* lowest = array.bytes();
  const std::byte* highest = lowest;
  for (int axis = 0; axis < array.rank(); ++axis) {
    const Index reach = (array.shape()[axis] - 1) * array.strides()[axis];
    (reach < 0 ? lowest : highest) += reach;
  }
  return std::less_equal()(lowest, address) && std::less_equal()(address, highest);
}

py::object array_to(const Value& value, const Values* lent) {
  const Array array(value);
  if (array.rank() == 0 && array.dtype() == KERF_BOOL) return py::bool_(number<bool>(value));
  if (array.rank() == 0 && is_floating(array.dtype())) return py::float_(number(value));
  if (array.rank() == 0) return py::int_(number<Index>(value));
  auto memory = std::make_unique<Memory>();
  memory->value = value;
  memory->writable = lent != nullptr && std::ranges::none_of(*lent, [&](const Value& other) {
                       return holds_address(other, array.bytes());
                     });
  return asarray(py::cast(std::move(memory)));
}

}  // namespace

GiveBack::~GiveBack() {
  for (Loan* next = ended_loans.exchange(nullptr); next != nullptr;) {
    const std::unique_ptr<Loan> loan(std::exchange(next, next->next));
    PyBuffer_Release(&loan->buffer);
  }
}

void define_values(py::module_& module) {
  const py::module_ numpy = py::module_::import("numpy");
  ndarray_class = py::object(numpy.attr("ndarray")).release();
  asarray = py::object(numpy.attr("asarray")).release();
  record_class = py::object(py::module_::import("kerf._records").attr("Record")).release();
  py::class_<Memory>(module, "Memory", py::buffer_protocol()).def_buffer([](Memory& memory) {
    return describe_memory(memory);
  });
}

Value from_python(py::handle object) { return convert(object, 0); }

py::object to_python(const Value& value, const Values* lent) {
  if (!value) return py::none();
  if (value.is(KERF_ARRAY)) return array_to(value, lent);
  if (value.type() == Bytes::type.name) return py::bytes(value.text().data(), value.text().size());
  if (value.is(KERF_TEXT)) return text_to(value.text());
  if (value.is(KERF_LIST)) {
    py::list items;
    for (std::size_t i = 0; i < value.size(); ++i) items.append(to_python(value.at(i), lent));
    return {std::move(items)};
  }
  const py::dict fields;
  for (std::size_t i = 0; i < value.size(); ++i)
    fields[text_to(value.name_at(i))] = to_python(value.at(i), lent);
  return record_class(text_to(value.type()), fields);
}

std::string text_from(py::handle text) {
  PyObject* bytes = PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape");
  if (bytes == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::bytes>(bytes);
}

py::str text_to(std::string_view text) {
  PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape");
  if (decoded == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(decoded);
}

}  // namespace kerf::python
