SELECT d.name, d.version, d.status, d.key, d.origin, d.others, d.untold, p.position
FROM instance i
JOIN process p ON p.id = i.process_id
JOIN deployment d ON d.id = p.deployment_id
WHERE i.id = $1 AND d.key IS NOT NULL
