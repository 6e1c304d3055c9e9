-- For each probe, its oldest tuples that have no lease. Past $5 bytes they come without their fields.
SELECT space, t.position, t.keys,
       CASE WHEN sum(octet_length(fields)) OVER (ORDER BY ordinal, t.position) - octet_length(fields) < $5::bigint
            THEN fields END,
       lease, leased_until, takes, instance_id, serial, ordinal
FROM unnest($1::text[], $2::text[], $3::bigint[], $4::integer[]) WITH ORDINALITY probe(numbers, keys, after, most, ordinal),
-- Of several keys, the one that is rarest hereabouts leads.
LATERAL (
    SELECT number, key
    FROM unnest(probe.numbers::integer[], probe.keys::bigint[]) own(number, key)
    ORDER BY CASE WHEN cardinality(probe.numbers::integer[]) > 1 THEN (
        SELECT position FROM keyed_tuple k
        WHERE k.number = own.number AND k.key = own.key AND lease IS NULL AND position > after
        ORDER BY position OFFSET 16 LIMIT 1) END DESC NULLS FIRST
    LIMIT 1) leader,
LATERAL (
    SELECT * FROM keyed_tuple k
    WHERE k.number = leader.number AND k.key = leader.key AND lease IS NULL AND position > after
      AND k.keys @> (SELECT probe.keys::bigint[])
    ORDER BY position
    LIMIT most) t
ORDER BY ordinal, t.position
