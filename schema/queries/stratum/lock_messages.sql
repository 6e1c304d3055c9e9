SELECT id, service, operation, body FROM message WHERE id = ANY ($1) ORDER BY id FOR UPDATE
