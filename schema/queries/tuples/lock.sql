-- Spaces share 256 locks, since the server's lock table is small. Taking them in order rules deadlocks out.
SELECT pg_advisory_xact_lock(1398030664, bucket)
FROM (SELECT DISTINCT hashtext(name) & 255 AS bucket FROM unnest($1::text[]) name ORDER BY 1) buckets
