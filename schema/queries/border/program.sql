SELECT program FROM deployment WHERE key = $1 AND status <> 'abandoned'
