WITH added AS (
    INSERT INTO deployment (name, version, program, sources)
    SELECT $1, coalesce(max(version), 0) + 1, $2, $3 FROM deployment WHERE name = $1
    RETURNING id, version
),
held AS (INSERT INTO service (name, deployment_id) SELECT unnest($4::text[]), id FROM added)
SELECT id, version FROM added
