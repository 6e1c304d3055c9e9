-- All that ended instances leave behind, but for their history and the variables of frame 0, the process's own.
WITH pages AS (DELETE FROM page WHERE instance_id = ANY ($1::uuid[])),
variables AS (DELETE FROM large_value WHERE instance_id = ANY ($1) AND frame > 0),
subscriptions AS (DELETE FROM subscription WHERE instance_id = ANY ($1))
-- Not by ctid, which a claim or the sweep may change meanwhile.
DELETE FROM outbox WHERE id = ANY (ARRAY(
    SELECT work.id
    FROM unnest($1) ended(owner),
    LATERAL (
        SELECT id FROM outbox
        WHERE id BETWEEN uuid_send(owner) AND uuid_send(owner) || '\xffffffffffffffff'::bytea
          -- Other domains must still get their parcels, in order to hear of the end, and so must instances
          -- that have sent it a signal.
          AND kind NOT IN ('parcel', 'signal')
        OFFSET 0
    ) work))
