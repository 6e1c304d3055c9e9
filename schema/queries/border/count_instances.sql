SELECT count(*) FROM instance
WHERE process_id IN (SELECT p.id FROM process p JOIN deployment d ON d.id = p.deployment_id WHERE d.key = $1)
