DELETE FROM conversation WHERE key = ANY ($1)
