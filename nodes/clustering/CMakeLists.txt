kerf_add_nodes(clustering kerf_features)

file(GLOB jobs CONFIGURE_DEPENDS */*.cpp)
target_sources(kerf_clustering PRIVATE ${jobs})
kerf_unite(kerf_clustering)
