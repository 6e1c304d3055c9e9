WITH founded AS (INSERT INTO domain (name) VALUES ($1) ON CONFLICT DO NOTHING RETURNING name, id, token)
SELECT name, id, token FROM founded UNION ALL SELECT name, id, token FROM domain
