-- As many as fit into $3 bytes, and at least one.
SELECT * FROM (
    SELECT t.space, position, keys, fields, lease, leased_until, takes, instance_id, serial,
           sum(octet_length(fields)) OVER (ROWS UNBOUNDED PRECEDING) - octet_length(fields) AS bytes_before
    FROM unnest($1::text[]) name, LATERAL (
        SELECT * FROM tuple
        WHERE space = name COLLATE "C" AND leased_until <= (SELECT clock_timestamp())
        ORDER BY leased_until
        LIMIT $2::integer) t) lapsed
WHERE bytes_before < $3::bigint
