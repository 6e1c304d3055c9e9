SELECT json_build_object('name', name, 'tuples', tuples, 'leased', leased, 'blacklist', blacklist::json)
FROM space, LATERAL (
    SELECT count(*) AS tuples, count(*) FILTER (WHERE leased_until > now()) AS leased
    FROM tuple WHERE space = name COLLATE "C" AND $2) counts
WHERE strpos(name, '/') = 0 AND ($1::text IS NULL OR name = $1)
ORDER BY name COLLATE "C"
