SELECT name, version, status, key, origin, others, untold FROM deployment WHERE key = $1
