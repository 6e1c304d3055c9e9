INSERT INTO history (instance_id, clock, steps, at)
SELECT unnest($1::uuid[]), unnest($2::bigint[]), unnest($3::text[]), $4::timestamptz
