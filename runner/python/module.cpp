// kerf._native. kerf/_native.pyi has its Python side.
#include "runner/files/disk.h"
#include "runner/plugins/simd.h"
#include "runner/python/process.h"
#include "runner/python/target.h"

namespace kerf::python {
namespace {

// For what is done outside of a node or pipeline.
Catalog& own_catalog() {
  // An import lets go of the GIL. Within the static's initialiser that would deadlock: a second
  // thread would wait for the static while it holds the GIL.
  const Installation found = installation();
  static Catalog& catalog = *new Catalog(found);
  return catalog;
}

// Gives `use` the one input of the request as the type that it is named for.
template <class Use>
py::object with_typed(const Request& request, const py::str& role, const Use& use) {
  const std::string type = text_from(request.inputs.begin()->first);
  const Values given{from_python(request.inputs.begin()->second)};
  const std::string name = text_from(role);
  Library& library = own_catalog().library();
  Work work;
  const Typing typing{library, read_options(request.reading), work.cancellation()};
  Value made;
  work.perform(request.threads, [&] {
    const int lists = given[0].is(KERF_LIST) && type != "any" ? 1 : 0;
    made = use(typing.typed(given[0], {name, "", {&library.type(type), lists}}, name), typing);
  });
  return to_python(made, &given);
}

py::object convert_value(const Request& request, const py::str& role) {
  return with_typed(request, role, [](const Value& value, const Typing&) { return value; });
}

py::object write_value(const Request& request, const py::str& role, const py::str& path) {
  return with_typed(request, role, [file = text_from(path)](const Value& value, const Typing& how) {
    write_file(file, encode_value(value, file, how.library, how.cancellation).text());
    return Value();
  });
}

py::object picture_png(const Request& request, const py::str& role) {
  return with_typed(request, role, [](const Value& value, const Typing& how) {
    const Value picture = picture_of(value, how.library);
    return picture ? encode_value(picture, "picture.png", how.library, how.cancellation) : picture;
  });
}

py::object plugin_nodes(const py::str& plugin) {
  Library library(installation(), python_loader(Work::ask_python));
  return to_python(to_value(names_of(library.plugin(text_from(plugin)).nodes)));
}

void set_error(const char* kind, const char* message) {
  PyErr_SetObject(py::module_::import("kerf._errors").attr(kind).ptr(), text_to(message).ptr());
}

void translate(std::exception_ptr failure) {
  try {
    std::rethrow_exception(std::move(failure));
  } catch (const Mistake& mistake) {
    set_error("Mistake", mistake.what());
  } catch (const Error& error) {
    set_error("Error", error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    set_error("Error", error.what());
  }
}

void define(py::module_& module) {
  pin_simd_target();
  prepare_process();
  define_values(module);
  py::register_local_exception_translator(translate);
  const py::call_guard<GiveBack> give_back;

  module.attr("__version__") = KERF_VERSION;
  py::class_<Request>(module, "Request")
      .def(py::init<py::dict, py::dict, int>())
      .def(py::init<py::dict, py::dict, int, py::list, bool>());
  py::class_<Target, std::shared_ptr<Target>>(module, "Target")
      .def(py::init([](const py::str& name) { return std::make_shared<Target>(text_from(name)); }))
      .def("describe", &Target::describe)
      .def("describe_input", &Target::describe_input)
      .def("run", &Target::run, give_back);
  py::class_<Kept>(module, "Kept")
      .def(py::init<std::shared_ptr<Target>>())
      .def("update", &Kept::update, give_back)
      .def("inputs", &Kept::inputs)
      .def("run", &Kept::run, give_back);
  module.def("convert", convert_value, give_back);
  module.def("write", write_value, give_back);
  module.def("picture", picture_png, give_back);
  module.def("pipelines", [] { return to_python(to_value(own_catalog().shipped_pipelines())); });
  module.def("plugins", [] { return to_python(to_value(Library(installation()).plugin_names())); });
  module.def("nodes", plugin_nodes);
}

}  // namespace
}  // namespace kerf::python

PYBIND11_MODULE(_native, module) { kerf::python::define(module); }
