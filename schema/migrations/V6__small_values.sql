-- Small values rest in their instance's row, which every step locks and writes anyway.

-- Under its old name, a worker that knows nothing of small values would go on to read and write stale ones.
ALTER TABLE variable RENAME TO large_value;

ALTER TABLE instance
    -- Records of frame, slot and value. U+001E parts the records and U+001F their fields, since XML allows neither.
    ADD COLUMN small_values text NOT NULL DEFAULT '',
    -- False only if it has never had a row in large_value.
    ADD COLUMN has_spilled boolean NOT NULL DEFAULT true,
    -- Compressing so small a row would cost more than it saves.
    SET (toast_tuple_target = 4080);

-- With no condition or join inside the union, a query can find its instances by their index, or run in parallel.
CREATE VIEW stored_value AS
SELECT i.id AS instance_id, i.process_id, v.frame, v.slot, v.value
FROM instance i
JOIN LATERAL (
    SELECT instance_id, frame, slot, value FROM large_value
    UNION ALL
    SELECT i.id, split_part(record, E'\x1f', 1)::bigint, split_part(record, E'\x1f', 2)::integer,
           split_part(record, E'\x1f', 3)
    FROM unnest(string_to_array(i.small_values, E'\x1e')) record
) v ON v.instance_id = i.id;

CREATE OR REPLACE VIEW staffel.variables AS
SELECT v.instance_id, p.name AS process, s.scope, s.variable AS name, s.part,
       -- Postgres's XML library refuses some legal documents, and one such value must not fail every query.
       CASE WHEN xml_is_well_formed_document(v.value) THEN XMLPARSE(DOCUMENT v.value) END AS value,
       -- So the text is had without it: by dropping comments, instructions and tags, and undoing Staffel's escapes.
       replace(replace(replace(replace(
           regexp_replace(v.value, '<!--(?:[^-]|-[^-])*-->|<\?(?:[^?]|\?+[^?>])*\?+>|<[^!?](?:[^>"]|"[^"]*")*>', '', 'g'),
           '&lt;', '<'), '&gt;', '>'), '&#13;', E'\r'), '&amp;', '&') AS text,
       v.frame AS scope_instance,
       json_of_value(v.value, p.deployment_id, s.type_name) AS json
FROM stored_value v
JOIN process p ON p.id = v.process_id
JOIN slot s ON s.process_id = v.process_id AND s.id = v.slot;
