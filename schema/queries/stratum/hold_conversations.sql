-- Fails if another worker has just started an instance with the same key.
INSERT INTO conversation (key, instance_id) SELECT * FROM unnest($1::uuid[], $2::uuid[])
