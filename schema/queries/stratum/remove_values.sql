DELETE FROM large_value WHERE ctid = ANY (ARRAY(
    SELECT v.ctid
    FROM unnest($1::uuid[], $2::bigint[], $3::integer[]) gone(instance_id, frame, slot),
    LATERAL (
        SELECT ctid FROM large_value WHERE instance_id = gone.instance_id AND frame = gone.frame AND slot = gone.slot OFFSET 0
    ) v))
