-- A row that is locked or has just changed is being removed, claimed or swept, and if that fails the sweep offers it
-- again. Waiting could deadlock. The worker's own claims are returned too, since it may never have learnt of their commit.
UPDATE outbox
SET claimed_by = $2, due_at = least(due_at, now() + make_interval(secs => $3))
WHERE ctid = ANY (ARRAY(
    SELECT ctid FROM outbox
    WHERE id = ANY ($1) AND kind = 'call' AND due_at IS NOT NULL AND not_before <= clock_timestamp()
      AND (claimed_by IS NULL OR claimed_by = $2)
    FOR NO KEY UPDATE SKIP LOCKED))
RETURNING id, frame, kind, process_id, activity, partner, body, not_before, due_at, attempts, lapses, failing_since,
    failures, parked_id, parked_at, domain, held, (SELECT generation FROM domain)
