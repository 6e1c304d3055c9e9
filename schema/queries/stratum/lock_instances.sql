-- The instances named, and those that wait under the keys. In id order, so that no two workers deadlock.
SELECT id, process_id, clock, state, status, small_values, has_spilled, ctid::text
FROM instance
WHERE id = ANY ($1::uuid[] || ARRAY(
    SELECT s.instance_id
    FROM unnest($2::uuid[], $3::integer[]) wanted(key, most),
    LATERAL (
        SELECT instance_id FROM subscription WHERE key = wanted.key
        ORDER BY is_suspended, instance_id, serial, arm LIMIT wanted.most
    ) s))
ORDER BY id
FOR NO KEY UPDATE
