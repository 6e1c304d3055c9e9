SELECT to_jsonb(i) FROM staffel.instances i
WHERE ($1::text IS NULL OR process = $1) AND ($2::text IS NULL OR status = $2) AND ($3::uuid IS NULL OR id < $3)
ORDER BY id DESC
LIMIT $4::integer
