kerf_add_nodes(inference kerf_energy kerf_maxflow)

file(GLOB jobs CONFIGURE_DEPENDS */*.cpp)
target_sources(kerf_inference PRIVATE ${jobs})
kerf_unite(kerf_inference)
