-- Another worker may have sealed one meanwhile, or even have purged it.
INSERT INTO sealed_instance (id, container, clock)
SELECT s.id, $1, s.clock FROM unnest($2::uuid[], $3::bigint[]) s(id, clock)
WHERE EXISTS (SELECT FROM instance i WHERE i.id = s.id AND i.status <> 'purged')
ORDER BY s.id
ON CONFLICT DO NOTHING
