-- Calls that have not been tried yet. Most rows are such, and need few of the columns.
INSERT INTO outbox (id, frame, process_id, activity, partner, body, kind, not_before, due_at)
SELECT unnest($1::bytea[]), unnest($2::bigint[]), unnest($3::integer[]), unnest($4::integer[]), unnest($5::integer[]),
       unnest($6::bytea[]), 'call', $7::timestamptz, $8::timestamptz
