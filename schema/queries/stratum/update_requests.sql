-- A request that has expired comes back, and expires again at once.
INSERT INTO request (id, instance_id, reply, expires_at)
SELECT *, now() FROM unnest($1::uuid[], $2::uuid[], $3::bytea[])
ON CONFLICT (id) DO UPDATE
SET instance_id = coalesce(excluded.instance_id, request.instance_id), reply = coalesce(excluded.reply, request.reply)
