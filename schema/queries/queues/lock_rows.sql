-- They have no instance whose lock would guard them.
SELECT FROM outbox WHERE id = ANY ($1) ORDER BY id FOR UPDATE
