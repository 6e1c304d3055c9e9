INSERT INTO large_value (instance_id, frame, slot, value)
SELECT unnest($1::uuid[]), unnest($2::bigint[]), unnest($3::integer[]), unnest($4::text[])
ON CONFLICT (instance_id, frame, slot) DO UPDATE SET value = excluded.value
