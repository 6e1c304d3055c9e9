UPDATE deployment SET untold = array_remove(untold, $2) WHERE key = $1 AND status = $3
