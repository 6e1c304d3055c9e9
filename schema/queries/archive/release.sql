-- Locks those instances of a container that are still as they were sealed.
WITH released AS (DELETE FROM sealed_instance WHERE container = $1 RETURNING id, clock)
SELECT i.id FROM (SELECT * FROM released ORDER BY id) r,
    LATERAL (SELECT id FROM instance WHERE id = r.id AND clock = r.clock FOR UPDATE) i
