INSERT INTO instance (id, process_id, clock, status, fault_namespace, fault, state, waiting, started_at, ended_at)
SELECT *, $9::timestamptz, CASE WHEN status <> 'running' THEN $9::timestamptz END
FROM unnest($1::uuid[], $2::integer[], $3::bigint[], $4::text[], $5::text[], $6::text[], $7::bytea[], $8::text[])
    AS new(id, process_id, clock, status, fault_namespace, fault, state, waiting)
ON CONFLICT (id) DO UPDATE
SET clock = excluded.clock, status = excluded.status, fault_namespace = excluded.fault_namespace,
    fault = excluded.fault, state = excluded.state, waiting = excluded.waiting,
    ended_at = coalesce(instance.ended_at, excluded.ended_at)
