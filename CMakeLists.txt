cmake_minimum_required(VERSION 3.21)
project(kerf VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Image segmentation by pipelines of plugins")

option(KERF_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(KERF_BENCHMARKS "Build the benchmarks, which need OpenCV and libmaxflow" OFF)
option(KERF_UNITY "Compile a folder as one unit: quicker from cold, slower after an edit" ON)
option(KERF_WERROR "Treat warnings as errors" OFF)

# Python would need a sanitizer's runtime preloaded to import the module.
include(CMakeDependentOption)
cmake_dependent_option(KERF_PYTHON "Build the Python module" ${PROJECT_IS_TOP_LEVEL}
                       "NOT CMAKE_CXX_FLAGS MATCHES -fsanitize" OFF)

include(cmake/settings.cmake)
include(cmake/data.cmake)

add_subdirectory(sdk)
add_subdirectory(nodes)
add_subdirectory(runner)
add_subdirectory(runner/python)
include(cmake/package.cmake)
if(KERF_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(KERF_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()
