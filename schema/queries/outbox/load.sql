SELECT id, frame, kind, process_id, activity, partner, body, not_before, due_at, attempts, lapses, failing_since, error,
    parked_id, parked_at, domain, claimed_by,
    claimed_by IS NOT NULL AND NOT EXISTS (SELECT FROM worker WHERE id = claimed_by) AS lapsed
FROM outbox
WHERE id = ANY ($1)
