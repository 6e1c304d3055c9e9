-- The broker may have lost what it held, so calls that were put off for their age get their turn now.
UPDATE outbox SET due_at = now()
WHERE id = ANY (ARRAY(
    SELECT id FROM outbox
    WHERE due_at BETWEEN now() AND now() + interval '5 minutes'
      AND kind = 'call' AND claimed_by IS NULL AND not_before <= now()
    FOR NO KEY UPDATE SKIP LOCKED))
