# The peers, OpenCV and Boykov-Kolmogorov (GPL), are linked here and nowhere else.

add_library(bench_direct_grabcut STATIC direct_grabcut.cpp)
target_link_libraries(bench_direct_grabcut
  PUBLIC kerf_energy kerf_maxflow kerf_select kerf_runner PRIVATE kerf_io)
file(CREATE_LINK ${PROJECT_BINARY_DIR}/${KERF_PLUGIN_DIR}/modules ${CMAKE_CURRENT_BINARY_DIR}/modules
     SYMBOLIC)

add_executable(bench_direct direct.cpp)
target_link_libraries(bench_direct PRIVATE bench_direct_grabcut)

find_package(PkgConfig REQUIRED)
pkg_check_modules(bk REQUIRED IMPORTED_TARGET maxflow)
add_executable(bench_min_cut min_cut.cpp)
target_link_libraries(bench_min_cut PRIVATE bench_direct_grabcut PkgConfig::bk)

add_executable(bench_moves moves.cpp)
target_include_directories(bench_moves PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(bench_moves PRIVATE PkgConfig::bk)
add_executable(bench_general_flow general_flow.cpp)
target_link_libraries(bench_general_flow
  PRIVATE bench_direct_grabcut kerf_basic kerf_regions PkgConfig::bk)

add_executable(bench_hard_cuts hard_cuts.cpp)
target_link_libraries(bench_hard_cuts PRIVATE kerf_maxflow kerf_runner PkgConfig::bk)
