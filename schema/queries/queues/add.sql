WITH base AS MATERIALIZED (SELECT nextval('queued_position') AS position),
messages AS (
    INSERT INTO queued (position, queue, at, id, cause, cause_queue, handled_bytes, body)
    SELECT base.position + number, queue, at, id, cause, cause_queue, handled_bytes, body
    FROM base, unnest($1::bigint[], $2::timestamptz[], $3::uuid[], $4::uuid[], $5::bigint[], $6::integer[], $7::text[])
         WITH ORDINALITY new(queue, at, id, cause, cause_queue, handled_bytes, body, number)
)
INSERT INTO slice_entry (position, slicing, key, queue, at)
SELECT base.position + number, slicing, key, queue, at
FROM base, unnest($8::bigint[], $9::bigint[], $10::text[], $11::bigint[], $12::timestamptz[]) new(number, slicing, key, queue, at)
