UPDATE outbox
SET parked_id = NULL, parked_at = NULL, failing_since = NULL, lapses = 0, not_before = now(), due_at = now()
WHERE id = ANY (ARRAY(SELECT id FROM outbox WHERE parked_id = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED))
