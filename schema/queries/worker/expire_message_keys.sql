-- The message itself stays, for people to see. Its keys would only be stepped over by every later message.
DELETE FROM message_key
WHERE ctid = ANY (ARRAY(SELECT ctid FROM message_key WHERE expires_at < now() LIMIT $1::integer FOR UPDATE SKIP LOCKED))
