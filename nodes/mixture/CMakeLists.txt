find_package(Eigen3 REQUIRED NO_MODULE)

kerf_add_nodes(mixture kerf_clustering)

target_link_libraries(kerf_mixture PRIVATE Eigen3::Eigen)
