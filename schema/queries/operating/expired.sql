-- Up to $4 instances of a process that ended more than $3 seconds ago. An id starts with its time, which ends the scan.
SELECT old.id
FROM (SELECT now() - make_interval(secs => $3) AS at) cutoff,
     deployment d
     JOIN process p ON p.deployment_id = d.id,
     unnest(ARRAY['completed', 'faulted', 'terminated']) ending,
     LATERAL (
         SELECT id FROM instance
         WHERE process_id = p.id AND status = ending AND ended_at < cutoff.at
           AND id <= rpad(lpad(to_hex(greatest(extract(epoch FROM cutoff.at) * 1000, 0)::bigint), 12, '0'), 32, 'f')::uuid
           AND NOT EXISTS (SELECT FROM sealed_instance s WHERE s.id = instance.id)
         ORDER BY id
         LIMIT $4::integer) old
WHERE split_part(d.name, '/', 1) = $1 AND p.name = $2
LIMIT $4::integer
