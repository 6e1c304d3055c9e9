-- Fails if another worker has just accepted the same key. The batch is then tried again, and finds that request.
INSERT INTO request (id, fingerprint, instance_id, reply, expires_at)
SELECT unnest($1::uuid[]), unnest($2::bigint[]), unnest($3::uuid[]), unnest($4::bytea[]), unnest($5::timestamptz[])
