WITH queues AS (
    INSERT INTO queue (key, bundle, name) SELECT key, $2, name FROM unnest($3::bigint[], $4::text[]) new(key, name)
    ON CONFLICT DO NOTHING
), moves AS (INSERT INTO history_move (deployment_id, source) SELECT $1, unnest($8::text[]))
INSERT INTO slicing (deployment_id, key, queue, name) SELECT $1, * FROM unnest($5::bigint[], $6::bigint[], $7::text[])
