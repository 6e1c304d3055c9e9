SELECT id, fingerprint, instance_id, reply FROM request WHERE id = ANY ($1)
