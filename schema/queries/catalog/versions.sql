SELECT name, version, status, key, origin, others, untold, id, services FROM deployment
WHERE name = $1
ORDER BY version, id
FOR NO KEY UPDATE
