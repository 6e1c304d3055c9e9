-- The archive. Its containers are in an object store; these tables say what is where.

CREATE TABLE archive (
    only_row boolean PRIMARY KEY DEFAULT true CONSTRAINT archive_is_single CHECK (only_row),
    membership jsonb,
    ownership jsonb,
    -- Why instances are not being sealed.
    trouble text,
    -- The worker that seals them, so that two do not race for the same ones.
    sealer uuid,
    sealer_until timestamptz,
    -- Sums over the containers, which each change of one adds to.
    bytes bigint NOT NULL DEFAULT 0,
    copies bigint NOT NULL DEFAULT 0,
    at_risk bigint NOT NULL DEFAULT 0,
    arriving bigint NOT NULL DEFAULT 0,
    unconfirmed bigint NOT NULL DEFAULT 0
);
INSERT INTO archive DEFAULT VALUES;

CREATE TABLE archive_node (
    name text PRIMARY KEY,
    known jsonb NOT NULL
);

-- Those that this domain holds, has held or watches. A deleted one stays for ever, with its owner's signature.
CREATE TABLE container (
    id uuid PRIMARY KEY,
    -- A change is made only if this is still what its worker has read.
    version bigint NOT NULL DEFAULT 0,
    due_at timestamptz,
    is_at_risk boolean NOT NULL,
    record jsonb NOT NULL
) WITH (fillfactor = 70);
CREATE INDEX container_due ON container (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX container_at_risk ON container (id) WHERE is_at_risk;

-- What stays of an archived instance or file.
CREATE TABLE archive_entry (
    id uuid NOT NULL,
    container uuid NOT NULL,
    at timestamptz NOT NULL,
    name text NOT NULL,
    bundle text,
    status text,
    -- [{name, value}, ...]
    keys jsonb NOT NULL,
    PRIMARY KEY (id, container)
);
CREATE INDEX archive_entry_by_container ON archive_entry (container);
CREATE INDEX archive_entry_by_name ON archive_entry (name, id);
CREATE INDEX archive_entry_by_key ON archive_entry USING gin (keys jsonb_path_ops) WHERE keys <> '[]';

-- Instances that have been sealed, and stay until their container's copies are confirmed.
CREATE TABLE sealed_instance (
    id uuid PRIMARY KEY,
    container uuid NOT NULL,
    -- If its history grows after all, it is sealed again.
    clock bigint NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.01);
CREATE INDEX sealed_instance_by_container ON sealed_instance (container);

ALTER TABLE control
    DROP CONSTRAINT control_setting_is_known,
    ADD CONSTRAINT control_setting_is_known
        CHECK (setting IN ('paused', 'retention', 'address', 'max_calls', 'archive_after'));

CREATE VIEW staffel.archived AS
SELECT id, container, name, bundle, status, at, keys FROM archive_entry;

CREATE VIEW staffel.containers AS
SELECT id, record #>> '{label,origin}' AS origin, (record #>> '{label,sealed_at}')::timestamptz AS sealed_at,
       (record #>> '{label,bytes}')::bigint AS bytes, (record #>> '{label,copies}')::integer AS copies,
       ARRAY(SELECT jsonb_array_elements_text(record -> 'holders')) AS holders, is_at_risk AS at_risk
FROM container
WHERE record -> 'deletion' = 'null' AND (record -> 'copy' <> 'null' OR (record -> 'is_watched')::boolean);

COMMENT ON VIEW staffel.archived IS 'One row for each instance or file that this domain has archived.';
COMMENT ON COLUMN staffel.archived.id IS 'The instance''s. A file has that of its container.';
COMMENT ON COLUMN staffel.archived.container IS 'The container that it is in.';
COMMENT ON COLUMN staffel.archived.name IS 'Of the process, or the file.';
COMMENT ON COLUMN staffel.archived.bundle IS 'Null for a file.';
COMMENT ON COLUMN staffel.archived.status IS 'How the instance has ended. Null for a file.';
COMMENT ON COLUMN staffel.archived.at IS 'When it ended, or was put.';
COMMENT ON COLUMN staffel.archived.keys IS 'Its business keys: [{"name", "value"}, ...].';

COMMENT ON VIEW staffel.containers IS 'One row for each container that this domain holds or has in its index.';
COMMENT ON COLUMN staffel.containers.id IS 'The same at all nodes.';
COMMENT ON COLUMN staffel.containers.origin IS 'The domain that has sealed it.';
COMMENT ON COLUMN staffel.containers.sealed_at IS 'When that was.';
COMMENT ON COLUMN staffel.containers.bytes IS 'The size of one copy.';
COMMENT ON COLUMN staffel.containers.copies IS 'How many are to be kept.';
COMMENT ON COLUMN staffel.containers.holders IS 'The nodes that had one when they were last asked.';
COMMENT ON COLUMN staffel.containers.at_risk IS 'Whether those are too few.';
