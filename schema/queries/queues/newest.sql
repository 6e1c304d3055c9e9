-- As page.sql, but backwards.
SELECT queue, position, at, id, cause, cause_queue, handled_bytes, body
FROM (
    SELECT *, sum(octet_length(body)) OVER (ORDER BY position DESC) - octet_length(body) AS bytes_before
    FROM (
        SELECT m.* FROM unnest($1::bigint[]) wanted(key),
        LATERAL (SELECT * FROM queued WHERE queue = wanted.key AND position < $2 ORDER BY position DESC LIMIT $3::integer) m
        ORDER BY position DESC LIMIT $3::integer) first
) counted
WHERE bytes_before < $4::bigint
ORDER BY position DESC
