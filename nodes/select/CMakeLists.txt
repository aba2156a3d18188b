kerf_add_nodes(select kerf_draw kerf_energy kerf_maxflow kerf_regions)

# Each sub-folder has one job, and its nodes in nodes.h. All of them build on this folder's marks.
file(GLOB jobs CONFIGURE_DEPENDS */*.cpp)
target_sources(kerf_select PRIVATE ${jobs})
kerf_unite(kerf_select)
