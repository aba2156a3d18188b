find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(KERF_CHROMEDRIVER chromedriver)

set(parts server)
if(KERF_CHROMEDRIVER OR DEFINED ENV{CI})
  list(APPEND parts page)
else()
  message(STATUS "chromedriver was not found, so the editor's page will not be tested.")
endif()
foreach(part ${parts})
  add_test(NAME editor.${part} COMMAND Python3::Interpreter -B -m pytest -q -p no:cacheprovider
    ${CMAKE_CURRENT_SOURCE_DIR}/test_${part}.py)
  set_tests_properties(editor.${part} PROPERTIES ENVIRONMENT KERF_BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()
