-- Fails if another worker was quicker to admit one that comes from another domain, since that had no row to lock.
INSERT INTO instance (
    clock, status, fault_namespace, fault, state, waiting, waits, small_values, has_spilled, ended_at, id, process_id,
    started_at)
SELECT unnest($1::bigint[]), unnest($2::text[]), unnest($3::text[]), unnest($4::text[]), unnest($5::bytea[]),
       unnest($6::text[]), unnest($7::text[])::integer[], unnest($8::text[]), unnest($9::boolean[]),
       unnest($10::timestamptz[]), unnest($11::uuid[]), unnest($12::integer[]), $13::timestamptz
