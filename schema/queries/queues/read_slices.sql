-- Each slice in turn, its newest message first, or one row without any. Past $5 bytes in all, bodies are left out.
SELECT wanted.ordinal, coalesce(newest.position, 0), found.position,
       CASE WHEN sum(octet_length(found.body)) OVER (ROWS UNBOUNDED PRECEDING) <= $5::bigint THEN found.body END
FROM unnest($1::bigint[], $2::text[], $3::integer[], $4::timestamptz[]) WITH ORDINALITY wanted(slicing, key, most, cutoff, ordinal)
LEFT JOIN LATERAL (
    SELECT position FROM slice_entry WHERE slicing = wanted.slicing AND key = wanted.key ORDER BY position DESC LIMIT 1
) newest ON true
LEFT JOIN LATERAL (
    SELECT position FROM (
        SELECT position, at FROM slice_entry
        WHERE slicing = wanted.slicing AND key = wanted.key AND wanted.cutoff IS NOT NULL
        ORDER BY position DESC LIMIT wanted.most) recent
    WHERE at <= wanted.cutoff LIMIT 1
) expired ON true
LEFT JOIN LATERAL (
    SELECT position, (SELECT body FROM queued WHERE queue = e.queue AND position = e.position)
    FROM slice_entry e
    WHERE slicing = wanted.slicing AND key = wanted.key AND position > coalesce(expired.position, 0)
    ORDER BY position DESC LIMIT wanted.most
) found ON true
LIMIT $6::bigint
