SELECT wanted.instance_id, wanted.frame, wanted.slot, v.value
FROM unnest($1::uuid[], $2::bigint[], $3::integer[]) wanted(instance_id, frame, slot),
LATERAL (
    SELECT value FROM large_value
    WHERE instance_id = wanted.instance_id AND frame = wanted.frame AND slot = wanted.slot OFFSET 0
) v
