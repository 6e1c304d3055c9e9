INSERT INTO page (instance_id, number, state, waiting)
SELECT * FROM unnest($1::uuid[], $2::bigint[], $3::bytea[], $4::text[])
ON CONFLICT (instance_id, number) DO UPDATE SET state = excluded.state, waiting = excluded.waiting
