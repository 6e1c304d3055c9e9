UPDATE domain SET seed = coalesce(seed, $1) RETURNING seed
