kerf_add_nodes(refine kerf_clustering kerf_regions)

file(GLOB jobs CONFIGURE_DEPENDS */*.cpp)
target_sources(kerf_refine PRIVATE ${jobs})
kerf_unite(kerf_refine)
