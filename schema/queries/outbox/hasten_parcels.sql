-- A domain is back, so the parcels that were put off for their age get their turn now.
UPDATE outbox SET due_at = now()
WHERE id = ANY (ARRAY(
    SELECT id FROM outbox WHERE kind = 'parcel' AND domain = $1 AND due_at > now() FOR NO KEY UPDATE SKIP LOCKED))
