# The Python package, as the build folder has it.
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(script ${scripts})
  cmake_path(GET script STEM name)
  string(REPLACE test_ python. name ${name})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m pytest -q -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endforeach()
