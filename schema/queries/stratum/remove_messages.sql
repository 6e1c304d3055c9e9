WITH removed AS (DELETE FROM message WHERE id = ANY ($1) RETURNING position, keys)
DELETE FROM message_key WHERE ctid = ANY (ARRAY(
    SELECT k.ctid
    FROM removed, unnest(removed.keys) gone(key),
    LATERAL (SELECT ctid FROM message_key WHERE key = gone.key AND position = removed.position OFFSET 0) k))
