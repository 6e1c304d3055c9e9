-- With no $2, the node is forgotten.
WITH dropped AS (DELETE FROM archive_node WHERE name = $1 AND $2::jsonb IS NULL)
INSERT INTO archive_node (name, known) SELECT $1, $2 WHERE $2 IS NOT NULL
ON CONFLICT (name) DO UPDATE SET known = excluded.known
