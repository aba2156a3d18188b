kerf_add_nodes(stereo kerf_energy)
