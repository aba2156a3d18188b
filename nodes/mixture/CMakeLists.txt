find_package(Eigen3 REQUIRED NO_MODULE)

kerf_add_nodes(mixture kerf_clustering)

file(GLOB jobs CONFIGURE_DEPENDS */*.cpp)
target_sources(kerf_mixture PRIVATE ${jobs})
kerf_unite(kerf_mixture)
target_link_libraries(kerf_mixture PRIVATE Eigen3::Eigen)
