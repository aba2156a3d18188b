find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
include(GoogleTest)

# kerf_add_tests(NAME FOLDER LIBRARIES...): one program, NAME_tests, from FOLDER/*.cpp.
function(kerf_add_tests name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name}_tests ${sources})
  kerf_unite(${name}_tests)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name}_tests PRIVATE ${ARGN} GTest::gtest_main Threads::Threads)
  # Test code compiles twice as fast like this, and what it tests is optimised anyway.
  target_compile_options(${name}_tests PRIVATE -O1)
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60)
endfunction()

kerf_add_tests(sdk sdk kerf::sdk)

file(GLOB plugins CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/nodes nodes/*)
foreach(plugin ${plugins})
  if(TARGET kerf_${plugin}_nodes)
    kerf_add_tests(${plugin} nodes/${plugin} kerf_${plugin}_nodes kerf_highway)
  endif()
endforeach()
if(KERF_KERNELS_ONLY)
  return()
endif()

target_link_libraries(basic_tests PRIVATE PkgConfig::libzip)
target_link_libraries(io_tests PRIVATE kerf_oiio_libraries)
# A program that links kerf_io or kerf_basic looks for their modules beside itself.
set(modules ${PROJECT_BINARY_DIR}/${KERF_PLUGIN_DIR}/modules)
file(CREATE_LINK ${modules} ${CMAKE_CURRENT_BINARY_DIR}/modules SYMBOLIC)

file(GLOB pipeline_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/pipelines/*.test.yaml)
foreach(file ${pipeline_tests})
  cmake_path(GET file STEM name)
  add_test(NAME pipelines.${name} COMMAND kerf test ${file})
endforeach()

get_target_property(shipped kerf_plugins MANUALLY_ADDED_DEPENDENCIES)
foreach(plugin ${shipped})
  get_target_property(name ${plugin} OUTPUT_NAME)
  add_test(NAME conformance.${name} COMMAND kerf test $<TARGET_FILE:${plugin}>)
endforeach()

add_subdirectory(plugins)
add_subdirectory(fuzz)
kerf_add_tests(runner runner kerf_runner GTest::gmock)
add_dependencies(runner_tests probe)
target_compile_definitions(runner_tests PRIVATE
  KERF_BUILD_DIR="${PROJECT_BINARY_DIR}" KERF_TEST_PLUGINS="${CMAKE_CURRENT_BINARY_DIR}/plugins")

# The built program, as users call it. NumPy and Pillow read what it writes.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script ${scripts})
  cmake_path(GET script STEM name)
  string(REPLACE test_ cli. name ${name})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m pytest -q -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT KERF_BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()
