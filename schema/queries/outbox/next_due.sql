-- Looks back a little, for what has fallen due since the sweep.
SELECT extract(epoch FROM min(due_at) - now())::float8
FROM outbox
WHERE due_at > now() - interval '50 milliseconds' AND claimed_by IS NULL
