SELECT key FROM conversation WHERE key = ANY ($1)
