-- Takes the rows that are due and not in another living worker's hands, by putting off their next turn. What only waits in
-- a long queue, or for another domain, is put off by its age, so that a backlog is not published over and over. Between
-- domains a loss is likelier, and there a quarter of the age counts.
UPDATE outbox
SET due_at = now() + least(interval '5 minutes', greatest(
    make_interval(secs => $2),
    CASE WHEN domain IS NOT NULL THEN (now() - not_before) / 4
         WHEN kind = 'call' AND claimed_by IS NULL THEN now() - not_before END))
WHERE id = ANY (ARRAY(
    SELECT id FROM outbox
    WHERE due_at <= now() AND (claimed_by IS NULL OR claimed_by NOT IN (SELECT id FROM worker WHERE id <> $3))
    ORDER BY due_at
    LIMIT $1::integer
    FOR NO KEY UPDATE SKIP LOCKED))
RETURNING id, process_id, CASE WHEN kind = 'call' AND claimed_by IS NULL THEN partner END,
    CASE WHEN kind = 'parcel' THEN domain END
