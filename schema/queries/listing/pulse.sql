-- Nothing here reads an instance. Work that is not a far timer is due within five minutes, or parked, or held.
WITH near AS MATERIALIZED (
    SELECT kind, process_id, partner, not_before, claimed_by, attempts FROM outbox WHERE due_at <= now() + interval '5 minutes'
), work AS (
    SELECT process_id, partner, count(*) FILTER (WHERE claimed_by IS NOT NULL) AS under_way,
           count(*) FILTER (WHERE claimed_by IS NULL AND attempts = 0) AS waiting,
           count(*) FILTER (WHERE claimed_by IS NULL AND attempts > 0) AS retrying, 0 AS parked
    FROM near WHERE kind = 'call' GROUP BY 1, 2
    UNION ALL
    SELECT process_id, partner, 0, 0, 0, count(*) FROM outbox WHERE parked_id IS NOT NULL GROUP BY 1, 2
), processes AS (
    SELECT split_part(d.name, '/', 1) AS bundle, p.name AS process, max(d.version) AS version, bool_or(d.status = 'active') AS active,
           coalesce(sum(running), 0) AS running, coalesce(sum(suspended), 0) AS suspended,
           coalesce(sum(completed), 0) AS completed, coalesce(sum(faulted), 0) AS faulted,
           coalesce(sum(terminated), 0) AS terminated
    FROM process p
    JOIN deployment d ON d.id = p.deployment_id AND d.status <> 'abandoned'
    LEFT JOIN census c ON c.process_id = p.id
    GROUP BY 1, 2
), minutes AS (
    SELECT minute, sum(running + suspended + completed + faulted + terminated) AS started,
           sum(completed) AS completed, sum(faulted) AS faulted, sum(terminated) AS terminated
    FROM census WHERE minute > now() - interval '1 hour' GROUP BY 1
)
SELECT jsonb_build_object(
    'now', now(),
    'workers', ARRAY(SELECT to_jsonb(w) FROM worker w ORDER BY id),
    'work', ARRAY(SELECT to_jsonb(work) FROM work),
    'processes', ARRAY(SELECT to_jsonb(processes) FROM processes ORDER BY bundle COLLATE "C", process COLLATE "C"),
    'minutes', ARRAY(SELECT to_jsonb(minutes) FROM minutes ORDER BY minute),
    'backlog', count(*),
    'oldest_work', min(not_before) FILTER (WHERE kind <> 'timer'),
    'oldest_timer', min(not_before) FILTER (WHERE kind = 'timer'),
    'unmatched', (SELECT count(*) FROM message))
FROM near
WHERE not_before <= now()
