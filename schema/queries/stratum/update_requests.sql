-- A request that has expired comes back, and expires again at once.
INSERT INTO request (id, instance_id, reply, expires_at)
SELECT unnest($1::uuid[]), unnest($2::uuid[]), unnest($3::bytea[]), now()
ON CONFLICT (id) DO UPDATE
SET instance_id = coalesce(excluded.instance_id, request.instance_id), reply = coalesce(excluded.reply, request.reply)
