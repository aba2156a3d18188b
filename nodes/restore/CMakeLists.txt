kerf_add_nodes(restore kerf_energy)
