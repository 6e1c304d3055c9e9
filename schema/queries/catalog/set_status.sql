-- Only an active version holds its service names, and nothing of an abandoned one is needed again.
WITH moved AS (
    UPDATE deployment
    SET status = $2, untold = $3,
        program = CASE WHEN $2 = 'abandoned' THEN '' ELSE program END,
        sources = CASE WHEN $2 = 'abandoned' THEN '' ELSE sources END
    WHERE id = $1
    RETURNING id, status, services
),
freed AS (DELETE FROM service WHERE deployment_id = $1)
INSERT INTO service (name, deployment_id) SELECT unnest(services), id FROM moved WHERE status = 'active'
