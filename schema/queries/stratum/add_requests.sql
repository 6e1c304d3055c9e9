-- Fails if another worker has just accepted the same key. The batch is then tried again, and finds that request.
INSERT INTO request (id, fingerprint, instance_id, reply, expires_at)
SELECT * FROM unnest($1::uuid[], $2::bigint[], $3::uuid[], $4::bytea[], $5::timestamptz[])
