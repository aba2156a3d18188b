kerf_add_nodes(regions kerf_clustering)

find_package(Eigen3 REQUIRED NO_MODULE)
find_path(KERF_SPECTRA_DIR Spectra/SymEigsSolver.h DOC "The folder that holds Spectra's headers")
# A compiler with a root of its own, as conda's, does not see the system's headers.
include(CheckIncludeFileCXX)
set(CMAKE_REQUIRED_INCLUDES ${KERF_SPECTRA_DIR})
if(KERF_SPECTRA_DIR)
  check_include_file_cxx(Spectra/Util/CompInfo.h KERF_SPECTRA_IS_USABLE)
endif()
if(KERF_SPECTRA_DIR AND KERF_SPECTRA_IS_USABLE)
  target_include_directories(kerf_regions SYSTEM PRIVATE ${KERF_SPECTRA_DIR})
  target_link_libraries(kerf_regions PRIVATE Eigen3::Eigen)
  set_source_files_properties(graph/spectrum.cpp PROPERTIES COMPILE_OPTIONS -O2)  # Compiles sooner.
  target_compile_definitions(kerf_regions PRIVATE KERF_HAS_SPECTRA)
else()
  message(STATUS "Spectra was not found, so regions.normalized_cuts will refuse to run.")
endif()
