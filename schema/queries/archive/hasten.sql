-- In order, so that two of these do not deadlock.
UPDATE container SET due_at = now(), version = version + 1
WHERE id = ANY (ARRAY(SELECT id FROM container WHERE due_at > now() ORDER BY id FOR UPDATE))
