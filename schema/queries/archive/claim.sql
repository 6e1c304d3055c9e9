UPDATE container SET due_at = now() + make_interval(secs => $2), version = version + 1
WHERE id = ANY (ARRAY(SELECT id FROM container WHERE due_at <= now() ORDER BY due_at LIMIT $1::integer FOR UPDATE SKIP LOCKED))
RETURNING now(), version, due_at, record
