SELECT wanted.key, m.cause_queue, count(*), sum(m.bytes)::bigint, sum(m.handled_bytes)::bigint
FROM unnest($1::bigint[]) wanted(key), LATERAL (
    SELECT at, cause_queue, octet_length(body) AS bytes, handled_bytes FROM queued
    WHERE queue = wanted.key ORDER BY position DESC LIMIT $2::bigint) m
WHERE m.at > now() - make_interval(secs => $3)
GROUP BY 1, 2
ORDER BY 1, 2
