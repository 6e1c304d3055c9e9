SELECT id, frame, kind, process_id, activity, partner, body, not_before, due_at, attempts, lapses, failing_since, error,
    parked_id, parked_at, domain
FROM outbox
WHERE parked_id = $1
