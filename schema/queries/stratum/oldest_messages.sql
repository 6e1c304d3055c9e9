SELECT wanted.key, oldest.message_id
FROM unnest($1::uuid[]) wanted(key),
LATERAL (SELECT message_id FROM message_key WHERE key = wanted.key AND expires_at > now() ORDER BY position LIMIT 1) oldest
