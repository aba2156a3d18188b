# The package kerf. Its Python files alone serve the Python nodes of the program, so they are always
# there. In a wheel the package is the root of the installation, and elsewhere it is among the plugins.
set(package_dir ${KERF_PLUGIN_DIR}/python/kerf)
set(package ${PROJECT_BINARY_DIR}/${package_dir})
if(SKBUILD)
  set(package_dir .)
endif()
file(MAKE_DIRECTORY ${package})
file(CREATE_LINK ${KERF_PLUGIN_DIR}/python ${PROJECT_BINARY_DIR}/python SYMBOLIC)

file(GLOB scripts CONFIGURE_DEPENDS kerf/*.py kerf/*.pyi kerf/py.typed)
set(copies)
foreach(script ${scripts})
  cmake_path(GET script FILENAME name)
  add_custom_command(OUTPUT ${package}/${name} DEPENDS ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy ${script} ${package}/${name})
  list(APPEND copies ${package}/${name})
endforeach()
add_custom_target(kerf_python_files DEPENDS ${copies})
add_dependencies(kerf_data kerf_python_files)
install(FILES ${scripts} DESTINATION ${package_dir})

if(NOT KERF_PYTHON)
  return()
endif()
find_package(Python3 3.10 COMPONENTS Interpreter Development.Module)
if(Python3_FOUND)
  execute_process(COMMAND ${Python3_EXECUTABLE} -c "import numpy" RESULT_VARIABLE lacks_numpy ERROR_QUIET)
  find_package(pybind11 2.10 CONFIG)
endif()
if(NOT pybind11_FOUND OR lacks_numpy)
  set(level NOTICE)
  if(SKBUILD)
    set(level FATAL_ERROR)
  endif()
  message(${level} "The Python module is not built. It needs Python 3.10 or later with its headers, "
                   "NumPy and pybind11.")
  return()
endif()

find_package(TBB REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
Python3_add_library(kerf_native MODULE WITH_SOABI ${sources})
kerf_unite(kerf_native)
target_compile_definitions(kerf_native PRIVATE KERF_VERSION="${PROJECT_VERSION}")
target_compile_options(kerf_native PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(kerf_native PRIVATE kerf_runner TBB::tbb pybind11::headers)
set_target_properties(kerf_native PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})

# The stubs come from the declarations, and so from the built plugins.
get_target_property(plugins kerf_plugins MANUALLY_ADDED_DEPENDENCIES)
file(GLOB pipelines CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/pipelines/*.yaml)
add_custom_command(OUTPUT ${package}/__init__.pyi
  DEPENDS kerf_native kerf_data ${plugins} ${pipelines} ${scripts} VERBATIM
  WORKING_DIRECTORY ${package}/..
  COMMAND ${CMAKE_COMMAND} -E env --unset=KERF_PLUGIN_PATH
          ${Python3_EXECUTABLE} -B -m kerf._stubs ${package}/__init__.pyi)
add_custom_target(kerf_python ALL DEPENDS ${package}/__init__.pyi)

# The program and its plugins can be built and installed without these.
install(TARGETS kerf_native LIBRARY DESTINATION ${package_dir} OPTIONAL)
install(FILES ${package}/__init__.pyi DESTINATION ${package_dir} OPTIONAL)
