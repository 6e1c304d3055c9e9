SELECT coalesce(max(version), 0) FROM deployment WHERE name = $1 AND status <> 'abandoned'
