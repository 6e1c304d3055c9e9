-- Tuple spaces that programs use.

-- A batch locks a space by an advisory lock, which unlike a row's writes nothing.
CREATE TABLE space (
    name text PRIMARY KEY,
    -- JSON: [template, ...].
    blacklist text NOT NULL DEFAULT '[]'
);

-- A batch takes one number, and counts on from it.
CREATE SEQUENCE tuple_position INCREMENT 1048576 START 1048576;

CREATE TABLE tuple (
    -- What the engine keeps about a space is under its name with '/engine' added, which no program can name.
    space text COLLATE "C" NOT NULL,
    position bigint NOT NULL,
    -- Hashes: of its space and length, then of each leading field that is no document.
    keys bigint[] NOT NULL,
    -- JSON.
    fields text NOT NULL,
    written_at timestamptz NOT NULL DEFAULT now(),
    lease uuid,
    leased_until timestamptz,
    takes integer NOT NULL,
    -- It goes with this instance: when the call with that serial is over, at the end (-1), or when that is purged (-2).
    instance_id uuid,
    serial bigint,
    PRIMARY KEY (space, position),
    CONSTRAINT tuple_lease_has_an_end CHECK ((lease IS NULL) = (leased_until IS NULL))
) WITH (autovacuum_vacuum_scale_factor = 0.01, vacuum_truncate = false);
CREATE INDEX tuple_by_lease ON tuple (lease) WHERE lease IS NOT NULL;
CREATE INDEX tuple_lapsing ON tuple (space, leased_until) WHERE leased_until IS NOT NULL;
CREATE INDEX tuple_by_instance ON tuple (instance_id, serial) WHERE instance_id IS NOT NULL;
-- An index for each key costs far less to write than a row for each would.
CREATE INDEX tuple_by_key_1 ON tuple ((keys[1]), position) WHERE lease IS NULL AND keys[1] IS NOT NULL;
CREATE INDEX tuple_by_key_2 ON tuple ((keys[2]), position) WHERE lease IS NULL AND keys[2] IS NOT NULL;
CREATE INDEX tuple_by_key_3 ON tuple ((keys[3]), position) WHERE lease IS NULL AND keys[3] IS NOT NULL;
CREATE INDEX tuple_by_key_4 ON tuple ((keys[4]), position) WHERE lease IS NULL AND keys[4] IS NOT NULL;
CREATE INDEX tuple_by_key_5 ON tuple ((keys[5]), position) WHERE lease IS NULL AND keys[5] IS NOT NULL;
CREATE INDEX tuple_by_key_6 ON tuple ((keys[6]), position) WHERE lease IS NULL AND keys[6] IS NOT NULL;
CREATE INDEX tuple_by_key_7 ON tuple ((keys[7]), position) WHERE lease IS NULL AND keys[7] IS NOT NULL;
CREATE INDEX tuple_by_key_8 ON tuple ((keys[8]), position) WHERE lease IS NULL AND keys[8] IS NOT NULL;
CREATE INDEX tuple_by_key_9 ON tuple ((keys[9]), position) WHERE lease IS NULL AND keys[9] IS NOT NULL;

-- Lets one statement choose among those indexes.
CREATE VIEW keyed_tuple AS
SELECT 1 AS number, keys[1] AS key, * FROM tuple
UNION ALL SELECT 2, keys[2], * FROM tuple
UNION ALL SELECT 3, keys[3], * FROM tuple
UNION ALL SELECT 4, keys[4], * FROM tuple
UNION ALL SELECT 5, keys[5], * FROM tuple
UNION ALL SELECT 6, keys[6], * FROM tuple
UNION ALL SELECT 7, keys[7], * FROM tuple
UNION ALL SELECT 8, keys[8], * FROM tuple
UNION ALL SELECT 9, keys[9], * FROM tuple;

-- reply: what a provider has written for a call. signal: from one instance to another, about their order.
ALTER TABLE outbox
    DROP CONSTRAINT outbox_kind_is_known,
    ADD CONSTRAINT outbox_kind_is_known
        CHECK (kind IN ('call', 'timer', 'answer', 'failure', 'route', 'parcel', 'arrival', 'reply', 'signal'));

CREATE VIEW staffel.tuples AS
SELECT space COLLATE "default" AS space, position, fields::json AS tuple, written_at,
       CASE WHEN leased_until > now() THEN leased_until END AS leased_until, takes, instance_id
FROM tuple
WHERE strpos(space, '/') = 0;

COMMENT ON COLUMN staffel.tokens.waiting_for IS 'call, message, timer, message or timer, link, lock or instance. In a split process also variable or domain NAME.';

COMMENT ON VIEW staffel.tuples IS 'One row for each tuple in a space.';
COMMENT ON COLUMN staffel.tuples.space IS 'The name of its space.';
COMMENT ON COLUMN staffel.tuples.position IS 'Older tuples have smaller ones.';
COMMENT ON COLUMN staffel.tuples.tuple IS 'Its fields, as they were written.';
COMMENT ON COLUMN staffel.tuples.written_at IS 'When it was written.';
COMMENT ON COLUMN staffel.tuples.leased_until IS 'When it returns, unless its taker finishes it. Null if nobody has it.';
COMMENT ON COLUMN staffel.tuples.takes IS 'How often it has been taken under a lease.';
COMMENT ON COLUMN staffel.tuples.instance_id IS 'The instance that waits for an answer to it, if one does.';
