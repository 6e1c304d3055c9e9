-- As newest.sql.
SELECT queue, position, at, id, cause, cause_queue, handled_bytes, body
FROM (
    SELECT m.*, sum(octet_length(body)) OVER (ORDER BY m.position DESC) - octet_length(body) AS bytes_before
    FROM (SELECT queue, position FROM slice_entry WHERE slicing = $1 AND key = $5 AND position < $2 ORDER BY position DESC LIMIT $3::integer) e,
    LATERAL (SELECT * FROM queued WHERE queue = e.queue AND position = e.position OFFSET 0) m
) counted
WHERE bytes_before < $4::bigint
ORDER BY position DESC
