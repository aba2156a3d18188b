kerf_add_nodes(view kerf_features)
