SELECT version, program FROM deployment
WHERE name = $1 AND status IN ('active', 'retired', 'drained')
ORDER BY version DESC LIMIT 1
