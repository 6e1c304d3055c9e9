DELETE FROM subscription WHERE ctid = ANY (ARRAY(
    SELECT s.ctid
    FROM unnest($1::uuid[], $2::bigint[], $3::integer[]) gone(instance_id, serial, arm),
    LATERAL (
        SELECT ctid FROM subscription
        WHERE instance_id = gone.instance_id AND serial = gone.serial AND arm = gone.arm OFFSET 0
    ) s))
