INSERT INTO variable (instance_id, frame, slot, value)
SELECT * FROM unnest($1::uuid[], $2::bigint[], $3::integer[], $4::text[])
ON CONFLICT (instance_id, frame, slot) DO UPDATE SET value = excluded.value
