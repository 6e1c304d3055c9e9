SELECT s.name, d.name FROM service s JOIN deployment d ON d.id = s.deployment_id
WHERE s.name = ANY ($1) AND d.name <> $2
LIMIT 1
