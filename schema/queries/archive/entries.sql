-- $4 and $5 are the two readings of a key.
SELECT to_jsonb(e) FROM archive_entry e
WHERE ($1::uuid IS NULL OR id = $1) AND ($2::uuid IS NULL OR container = $2) AND ($3::text IS NULL OR name = $3)
  AND ($4::jsonb IS NULL OR keys <> '[]' AND (keys @> $4 OR keys @> $5))
  AND id < $6
ORDER BY id DESC, container DESC
LIMIT $7::integer
