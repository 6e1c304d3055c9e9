-- Queues and rules. A message waits in the outbox until it is processed, and is in the history from then on.

CREATE TABLE queue (
    -- A hash of the other two, the same in all versions and domains.
    key bigint PRIMARY KEY,
    bundle text NOT NULL,
    name text NOT NULL
);

-- One row for each queue of each slicing of each version.
CREATE TABLE slicing (
    deployment_id integer NOT NULL REFERENCES deployment,
    -- A hash of its definition.
    key bigint NOT NULL,
    queue bigint NOT NULL,
    name text NOT NULL,
    -- The queue's messages after this position may lack their entries. Null once none does.
    indexed_to bigint DEFAULT 0,
    PRIMARY KEY (deployment_id, key, queue)
);

-- A transaction takes one number, once it has locked its slices, and counts on from it.
CREATE SEQUENCE queued_position INCREMENT 131072 START 131072;

CREATE TABLE queued (
    queue bigint NOT NULL,
    position bigint NOT NULL,
    at timestamptz NOT NULL,
    cause_queue bigint,
    id uuid NOT NULL,
    cause uuid,
    -- Its own, and those of the slices that its rules have read.
    handled_bytes integer NOT NULL,
    -- Well-formed XML.
    body text NOT NULL,
    PRIMARY KEY (queue, position)
);

CREATE TABLE slice_entry (
    slicing bigint NOT NULL,
    position bigint NOT NULL,
    queue bigint NOT NULL,
    at timestamptz NOT NULL,
    key text COLLATE "C" NOT NULL,
    PRIMARY KEY (slicing, key, position)
);
-- Negated, so that the planner cannot take it for a way to the newest entries of a slice.
CREATE INDEX slice_entry_by_message ON slice_entry ((-position));

-- History that a new placement has given to this domain, and that it is yet to fetch.
CREATE TABLE history_move (
    deployment_id integer NOT NULL REFERENCES deployment,
    source text NOT NULL,
    -- The source's positions: how far it has got, and those that it has taken last, for the source to delete.
    after bigint NOT NULL DEFAULT 0,
    taken bigint[] NOT NULL DEFAULT '{}',
    PRIMARY KEY (deployment_id, source)
);

-- message: some that are delayed or parked. The rows of queues belong to no instance, and all have one serial number.
ALTER TABLE outbox
    DROP CONSTRAINT outbox_kind_is_known,
    ADD CONSTRAINT outbox_kind_is_known CHECK (
        kind IN ('call', 'timer', 'answer', 'failure', 'route', 'parcel', 'arrival', 'reply', 'signal', 'message'));
CREATE FUNCTION is_of_queues(id bytea) RETURNS boolean LANGUAGE sql IMMUTABLE
RETURN substr(id, 17) = '\x1000000000000001'::bytea;
CREATE INDEX outbox_of_queues ON outbox (process_id, kind) WHERE is_of_queues(id);

-- Fails the transaction unless these slices still end where it saw them end.
CREATE FUNCTION require_slice_ends(slicings bigint[], keys text[], ends bigint[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (
        SELECT FROM unnest(slicings, keys, ends) seen(slicing, key, position), LATERAL (
            SELECT FROM staffel_private.slice_entry e
            WHERE e.slicing = seen.slicing AND e.key = seen.key COLLATE "C" AND e.position > seen.position
            LIMIT 1) newer)
    THEN
        RAISE serialization_failure USING MESSAGE = 'a slice has grown since its rules read it; they will run again';
    END IF;
END $$;

CREATE OR REPLACE VIEW staffel.poisoned AS
SELECT o.parked_id AS id,
       CASE WHEN o.kind <> 'route' AND substr(o.id, 17) <> '\x1000000000000001'::bytea
            THEN encode(substr(o.id, 1, 16), 'hex')::uuid END AS instance_id,
       p.name AS process, a.label AS activity, o.failures::jsonb -> -1 ->> 'error' AS error, o.attempts,
       o.parked_at, o.kind, o.cause
FROM outbox o
LEFT JOIN process p ON p.id = o.process_id
LEFT JOIN activity a ON a.process_id = o.process_id AND a.id = o.activity
WHERE o.parked_id IS NOT NULL;

CREATE VIEW staffel.queue_messages AS
SELECT q.bundle, q.name AS queue, m.position, m.id, m.cause, m.at AS processed_at,
       CASE WHEN xml_is_well_formed_document(m.body) THEN XMLPARSE(DOCUMENT m.body) END AS message, m.body AS source
FROM queued m
JOIN queue q ON q.key = m.queue;

CREATE VIEW staffel.slices AS
SELECT q.bundle, s.name AS slicing, e.key, q.name AS queue, e.position, m.id, m.at AS processed_at,
       CASE WHEN xml_is_well_formed_document(m.body) THEN XMLPARSE(DOCUMENT m.body) END AS message, m.body AS source
FROM slicing s
JOIN queue q ON q.key = s.queue
JOIN slice_entry e ON e.slicing = s.key AND e.queue = s.queue
JOIN queued m ON m.queue = e.queue AND m.position = e.position
WHERE s.deployment_id IN (
    SELECT DISTINCT ON (name) id FROM deployment WHERE status IN ('active', 'retired', 'drained') ORDER BY name, version DESC);

COMMENT ON VIEW staffel.queue_messages IS 'One row for each message that a queue has processed.';
COMMENT ON COLUMN staffel.queue_messages.bundle IS 'The bundle that declares its queue.';
COMMENT ON COLUMN staffel.queue_messages.queue IS 'The name of its queue.';
COMMENT ON COLUMN staffel.queue_messages.position IS 'Its rules have seen the messages with smaller ones.';
COMMENT ON COLUMN staffel.queue_messages.id IS 'As qs:id() gives it.';
COMMENT ON COLUMN staffel.queue_messages.cause IS 'The id of the message whose rule enqueued it, or that it answers.';
COMMENT ON COLUMN staffel.queue_messages.processed_at IS 'When it was processed.';
COMMENT ON COLUMN staffel.queue_messages.message IS 'For xpath() and XMLTABLE.';
COMMENT ON COLUMN staffel.queue_messages.source IS 'The same as text.';

COMMENT ON VIEW staffel.slices IS 'One row for each message of the history and each slice that it belongs to, whatever the slicing''s retention.';
COMMENT ON COLUMN staffel.slices.bundle IS 'The bundle that declares the slicing.';
COMMENT ON COLUMN staffel.slices.slicing IS 'The name of the slicing.';
COMMENT ON COLUMN staffel.slices.key IS 'The key of the slice. Together with slicing, it is indexed.';
COMMENT ON COLUMN staffel.slices.queue IS 'The name of the message''s queue.';
COMMENT ON COLUMN staffel.slices.position IS 'Older messages have smaller ones.';
COMMENT ON COLUMN staffel.slices.id IS 'The message''s.';
COMMENT ON COLUMN staffel.slices.processed_at IS 'When it was processed.';
COMMENT ON COLUMN staffel.slices.message IS 'For xpath() and XMLTABLE.';
COMMENT ON COLUMN staffel.slices.source IS 'The same as text.';
