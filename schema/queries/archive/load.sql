-- There is always a row, for the time.
SELECT now(), c.version, c.due_at, c.record FROM (VALUES (1)) always LEFT JOIN container c ON c.id = ANY ($1)
