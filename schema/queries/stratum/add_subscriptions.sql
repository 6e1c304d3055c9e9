INSERT INTO subscription (key, instance_id, serial, frame, arm)
SELECT * FROM unnest($1::uuid[], $2::uuid[], $3::bigint[], $4::bigint[], $5::integer[])
