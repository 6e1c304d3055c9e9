WITH retired AS (UPDATE deployment SET status = 'retired' WHERE name = $1 AND status = 'active' RETURNING id, version),
freed AS (DELETE FROM service WHERE deployment_id IN (SELECT id FROM retired)),
changed AS (UPDATE domain SET generation = generation + 1)
SELECT version FROM retired
