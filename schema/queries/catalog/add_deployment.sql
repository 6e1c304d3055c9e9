WITH added AS (
    INSERT INTO deployment (name, version, status, program, sources, services, key, origin, others)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
    RETURNING id, status, services
),
held AS (INSERT INTO service (name, deployment_id) SELECT unnest(services), id FROM added WHERE status = 'active')
SELECT id FROM added
