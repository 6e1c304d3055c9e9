-- Instances that come from another domain. They had no row to lock, so this fails if another worker was quicker.
INSERT INTO instance (id, process_id, clock, status, state, started_at)
SELECT *, 0, 'running', '', $3::timestamptz FROM unnest($1::uuid[], $2::integer[])
