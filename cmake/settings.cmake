# Compiler settings and output folders for everything in this tree.

# kerf is of no use unoptimised, so that holds inside another project's build too.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
endif()
add_compile_options("$<$<CONFIG:>:-O3;-DNDEBUG>")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)  # For libraries outside the system's folders.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -fno-math-errno
                    $<$<BOOL:${KERF_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  # It takes any function that returns a reference to be returning one into its arguments.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>)
endif()

# The build folder has the layout of an installation, so one rule finds plugins and pipelines.
set(KERF_PLUGIN_DIR lib/kerf)
set(KERF_DATA_DIR share/kerf)

# Highway is compiled for AVX-512, AVX2, SSE4 and NEON, and in a portable form. Its other targets
# would double the build time and gain nothing measurable here.
find_package(hwy REQUIRED)
add_library(kerf_highway INTERFACE)
target_link_libraries(kerf_highway INTERFACE hwy::hwy)
target_compile_definitions(kerf_highway INTERFACE
  "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_BASELINE_TARGETS|HWY_EMU128|HWY_SCALAR)")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # Highway marks its NEON vectors so, and GCC would not inline their constructors into std::array's.
  # No code of kerf's uses those instructions.
  target_compile_options(kerf_highway INTERFACE -march=armv8-a+crypto)
endif()

# kerf_unite(TARGET): under KERF_UNITY, its sources in each folder are compiled as one, which
# halves a cold build. Highway's kernels stay apart, for each includes itself once per SIMD target.
function(kerf_unite target)
  if(NOT KERF_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    file(STRINGS ${source} is_kernel REGEX "hwy/foreach_target.h")
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    if(NOT is_kernel)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
  target_compile_options(${target} PRIVATE  # These two would find fault across files.
    -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()
