SELECT (SELECT count(*) FROM (SELECT FROM queued WHERE queue = wanted.key ORDER BY position LIMIT $2::bigint) counted),
       (SELECT at FROM queued WHERE queue = wanted.key ORDER BY position DESC LIMIT 1)
FROM unnest($1::bigint[]) WITH ORDINALITY wanted(key, ordinal)
ORDER BY ordinal
