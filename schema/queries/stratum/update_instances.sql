-- By ctid, which cannot change under the lock. No index covers it, so the planner has no scan of the table to prefer.
UPDATE instance
SET clock = new.clock, status = new.status, fault_namespace = new.fault_namespace, fault = new.fault, state = new.state,
    waiting = new.waiting, waits = new.waits, small_values = new.small_values, has_spilled = new.has_spilled,
    ended_at = coalesce(instance.ended_at, new.ended_at)
FROM (
    SELECT unnest($1::bigint[]) AS clock, unnest($2::text[]) AS status, unnest($3::text[]) AS fault_namespace,
           unnest($4::text[]) AS fault, unnest($5::bytea[]) AS state, unnest($6::text[]) AS waiting,
           unnest($7::text[])::integer[] AS waits, unnest($8::text[]) AS small_values,
           unnest($9::boolean[]) AS has_spilled, unnest($10::timestamptz[]) AS ended_at, unnest($11::text[])::tid AS place
) new
WHERE instance.ctid = new.place
