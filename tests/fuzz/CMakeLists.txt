# One program holds all the fuzz targets. tools/fuzz.sh builds and runs it. Without KERF_FUZZER it
# is there only for clang-tidy to see.
option(KERF_FUZZER "Instrument the parsers for Clang's libFuzzer" OFF)
find_package(pugixml REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(kerf_fuzz EXCLUDE_FROM_ALL ${sources})
kerf_unite(kerf_fuzz)
target_compile_definitions(kerf_fuzz PRIVATE
  KERF_BASIC_PLUGIN="$<TARGET_FILE:kerf_basic_plugin>" KERF_PROBE_PLUGIN="$<TARGET_FILE:probe>")
add_dependencies(kerf_fuzz kerf_basic_plugin probe)
file(CREATE_LINK ${modules} ${CMAKE_CURRENT_BINARY_DIR}/modules SYMBOLIC)

# These plugins' libraries would take minutes to build, for one parser each. The linker drops the
# functions that need more of them.
set(parsers compose/notation draw/paint io/codecs/bmp io/oiio/palettes io/oiio/precheck
            io/tiff/descriptions io/tiff/ome maxflow/dimacs maxflow/flow_problem
            outline/polygons outline/run_lengths)
list(TRANSFORM parsers REPLACE ".+" "${PROJECT_SOURCE_DIR}/nodes/\\0.cpp")
add_library(kerf_fuzzed OBJECT EXCLUDE_FROM_ALL ${parsers})
target_include_directories(kerf_fuzzed PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(kerf_fuzzed PRIVATE -ffunction-sections)
target_link_libraries(kerf_fuzzed PRIVATE kerf::sdk pugixml::pugixml)
target_link_libraries(kerf_fuzz PRIVATE kerf_fuzzed kerf_runner kerf_basic pugixml::pugixml)

if(KERF_FUZZER)
  foreach(target kerf_basic kerf_fuzz kerf_fuzzed kerf_runner)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  target_link_options(kerf_fuzz PRIVATE -fsanitize=fuzzer -fuse-ld=lld LINKER:--gc-sections)
endif()
