INSERT INTO history (instance_id, clock, steps, at)
SELECT *, $4::timestamptz FROM unnest($1::uuid[], $2::bigint[], $3::text[])
