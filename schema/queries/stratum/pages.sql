-- OFFSET 0 keeps each look-up a probe of the index.
SELECT wanted.instance_id, wanted.number, page.state
FROM unnest($1::uuid[], $2::bigint[]) wanted(instance_id, number),
LATERAL (SELECT state FROM page WHERE instance_id = wanted.instance_id AND number = wanted.number OFFSET 0) page
