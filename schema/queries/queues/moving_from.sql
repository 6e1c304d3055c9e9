SELECT source FROM history_move JOIN deployment d ON d.id = deployment_id
WHERE d.name = $1 AND d.status IN ('active', 'retired')
LIMIT 1
