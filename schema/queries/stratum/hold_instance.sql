-- A call that is claimed is under way, and mail must go on, since it carries the word to resume. Other
-- instances wait for its signals.
WITH subscriptions AS (UPDATE subscription SET is_suspended = true WHERE instance_id = $1 AND NOT is_suspended)
UPDATE outbox SET due_at = NULL, held = 'suspended'
WHERE id BETWEEN uuid_send($1) AND uuid_send($1) || '\xffffffffffffffff'::bytea
  AND parked_id IS NULL AND held IS DISTINCT FROM 'suspended' AND claimed_by IS NULL AND domain IS NULL
  AND kind <> 'signal'
