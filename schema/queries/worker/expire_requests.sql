DELETE FROM request
WHERE id = ANY (ARRAY(SELECT id FROM request WHERE expires_at < now() LIMIT $1::integer FOR UPDATE SKIP LOCKED))
