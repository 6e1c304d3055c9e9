-- Does nothing if another worker has got there first. Reaching the end is a new generation.
WITH advanced AS (
    UPDATE slicing SET indexed_to = $5 WHERE (deployment_id, key, queue, indexed_to) = ($1, $2, $3, $4) RETURNING indexed_to
), entries AS (
    INSERT INTO slice_entry (slicing, queue, position, at, key)
    SELECT $2, $3, position, at, key FROM advanced, unnest($6::bigint[], $7::timestamptz[], $8::text[]) new(position, at, key)
    ON CONFLICT DO NOTHING
), generation AS (UPDATE domain SET generation = generation + 1 WHERE EXISTS (SELECT FROM advanced WHERE indexed_to IS NULL))
SELECT FROM advanced
