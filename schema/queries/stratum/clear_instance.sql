-- All that an ended instance leaves behind, but for its history and the variables of frame 0, the process's own.
WITH pages AS (DELETE FROM page WHERE instance_id = $1),
variables AS (DELETE FROM large_value WHERE instance_id = $1 AND frame > 0),
subscriptions AS (DELETE FROM subscription WHERE instance_id = $1)
-- Other domains must still get their parcels, in order to hear of the end.
DELETE FROM outbox WHERE id BETWEEN uuid_send($1) AND uuid_send($1) || '\xffffffffffffffff'::bytea AND kind <> 'parcel'
