find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)

# All of the runner but its faces. It knows no algorithm and no file format.
file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
list(FILTER sources EXCLUDE REGEX "/runner/(cli|editor|python)/[^/]*$")
add_library(kerf_runner STATIC ${sources})
kerf_unite(kerf_runner)
target_include_directories(kerf_runner PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(kerf_runner PRIVATE
  KERF_PLUGIN_DIR="${KERF_PLUGIN_DIR}" KERF_DATA_DIR="${KERF_DATA_DIR}")
target_link_libraries(kerf_runner PUBLIC kerf::sdk
  PRIVATE TBB::tbb Threads::Threads kerf_highway fmt::fmt nlohmann_json::nlohmann_json
          pugixml::pugixml Iconv::Iconv
          ${CMAKE_DL_LIBS} $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(kerf ${sources})
kerf_unite(kerf)
add_executable(kerf::kerf ALIAS kerf)
target_compile_definitions(kerf PRIVATE KERF_VERSION="${PROJECT_VERSION}"
  KERF_EDITOR_PROGRAM="${KERF_PLUGIN_DIR}/kerf-edit")
target_link_libraries(kerf PRIVATE kerf_runner CLI11::CLI11)
set_target_properties(kerf PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(kerf kerf_data)

# None of this loops over pixels, and -O3 would only make it larger and slower to compile.
target_compile_options(kerf_runner PRIVATE $<$<CONFIG:Release>:-O2>)
target_compile_options(kerf PRIVATE $<$<CONFIG:Release>:-O1>)

add_subdirectory(editor)
if(KERF_TESTS AND TARGET kerf_editor)
  enable_testing()
  add_subdirectory(../tests/editor ${PROJECT_BINARY_DIR}/editor-tests)
endif()
