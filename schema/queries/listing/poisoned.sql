SELECT to_jsonb(p) FROM staffel.poisoned p
WHERE ($1::uuid IS NULL OR id = $1) AND ($2::uuid IS NULL OR instance_id = $2) AND ($3::text IS NULL OR process = $3)
  AND ($4::text IS NULL OR activity = $4) AND ($5::uuid IS NULL OR id < $5)
ORDER BY id DESC
LIMIT $6::integer
