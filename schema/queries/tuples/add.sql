-- A batch that has locked no space has no number yet. The keys come as text, since unnest would flatten them.
INSERT INTO tuple (space, position, keys, fields, lease, leased_until, takes, instance_id, serial)
SELECT unnest($1::text[]), unnest($2::bigint[]) + (SELECT CASE WHEN $10 THEN 0 ELSE nextval('tuple_position') END),
       unnest($3::text[])::bigint[], unnest($4::text[]), unnest($5::uuid[]), unnest($6::timestamptz[]),
       unnest($7::integer[]), unnest($8::uuid[]), unnest($9::bigint[])
