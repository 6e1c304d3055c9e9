SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA staffel;
CREATE SCHEMA staffel_private;
CREATE TYPE staffel_private.start_tag AS (
	namespace text,
	local_name text,
	scope jsonb,
	attributes text[],
	xsi_type text,
	says_nil boolean,
	is_empty boolean
);
CREATE FUNCTION staffel_private.admit_reader() RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'staffel_private', 'pg_temp'
    AS $$
DECLARE
    reader text := reader_of(current_database());
    stranger text;
BEGIN
    IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = reader) THEN
        EXECUTE format('CREATE ROLE %I NOLOGIN', reader);
    END IF;
    -- A database that was copied or renamed still admits the reader of its old name.
    FOR stranger IN
        SELECT DISTINCT rolname
        FROM pg_namespace CROSS JOIN aclexplode(nspacl) JOIN pg_roles ON pg_roles.oid = grantee
        WHERE nspname = 'staffel' AND starts_with(rolname, 'staffel_reader_') AND rolname <> reader
    LOOP
        EXECUTE format('REVOKE ALL ON ALL TABLES IN SCHEMA staffel FROM %I', stranger);
        EXECUTE format('REVOKE ALL ON SCHEMA staffel FROM %I', stranger);
    END LOOP;
    IF NOT has_database_privilege(reader, current_database(), 'CONNECT') THEN
        EXECUTE format('GRANT CONNECT ON DATABASE %I TO %I', current_database(), reader);
    END IF;
    EXECUTE format('GRANT USAGE ON SCHEMA staffel TO %I', reader);
    EXECUTE format('GRANT SELECT ON ALL TABLES IN SCHEMA staffel TO %I', reader);
    -- A function in a view is called with the reader's rights, and a hardened database gives none by default.
    -- Without the use of its schema, the reader still cannot name it.
    EXECUTE format('GRANT EXECUTE ON FUNCTION json_of_value TO %I', reader);
    RETURN reader;
END $$;
CREATE FUNCTION staffel_private.derived_type(deployment integer, tag staffel_private.start_tag, declared jsonb) RETURNS jsonb
    LANGUAGE plpgsql STABLE PARALLEL SAFE
    AS $$
DECLARE
    name text := displayed_name(tag.scope ->> prefix_of(tag.xsi_type), local_name_of(tag.xsi_type));
    named jsonb := shape_named(deployment, 'type ' || name);
BEGIN
    IF named <> declared AND (declared = '{}' OR declared ? 'complex' AND named ? 'complex') THEN
        RETURN named || jsonb_build_object('name', name);
    END IF;
    RETURN NULL;
END $$;
CREATE FUNCTION staffel_private.displayed_name(namespace text, local_name text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE namespace WHEN ''::text THEN local_name ELSE ((('{'::text || namespace) || '}'::text) || local_name) END;
CREATE FUNCTION staffel_private.is_of_queues(id bytea) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN (substr(id, 17) = '\x1000000000000001'::bytea);
CREATE FUNCTION staffel_private.json_of_attributes(attributes text[], content jsonb) RETURNS text
    LANGUAGE plpgsql STABLE PARALLEL SAFE
    AS $$
DECLARE
    members text[];
    undeclared text[] := '{}';
    braced text;
    declared jsonb;
    key text;
BEGIN
    FOR i IN 1 .. cardinality(attributes) BY 3 LOOP
        braced := '{' || attributes[i] || '}' || attributes[i + 1];
        declared := content #> ARRAY['attributes', braced];
        IF declared IS NOT NULL THEN
            key := declared ->> 'key';
        ELSIF content -> 'attribute_locals' ? attributes[i + 1] OR attributes[i + 1] = ANY (undeclared) THEN
            key := '@' || braced;
        ELSE
            key := '@' || attributes[i + 1];
            undeclared := undeclared || attributes[i + 1];
        END IF;
        members := members || (to_json(key)::text || ':' || json_of_scalar(attributes[i + 2], declared -> 'shape'));
    END LOOP;
    RETURN array_to_string(members, ',');
END $$;
CREATE FUNCTION staffel_private.json_of_children(keys text[], jsons text[], repeatables boolean[]) RETURNS text
    LANGUAGE plpgsql STABLE PARALLEL SAFE
    AS $$
BEGIN
    RETURN (
        SELECT string_agg(to_json(key)::text || ':' || CASE WHEN is_array THEN '[' || items || ']' ELSE items END, ',')
        FROM (
            SELECT key COLLATE "C" AS key, string_agg(item, ',' ORDER BY place) AS items,
                   bool_or(repeatable) OR count(*) > 1 AS is_array
            FROM unnest(keys, jsons, repeatables) WITH ORDINALITY child(key, item, repeatable, place)
            GROUP BY 1
        ) member);
END $$;
CREATE FUNCTION staffel_private.json_of_element(deployment integer, pieces text[], INOUT place integer, tag staffel_private.start_tag, shape jsonb, depth integer, OUT written text) RETURNS record
    LANGUAGE plpgsql STABLE PARALLEL SAFE
    AS $$
DECLARE
    content jsonb;
    is_bare boolean := true;
    type_member text;
    inside record;
    characters text := '';
    children text;
    is_nil boolean;
BEGIN
    IF tag.xsi_type IS NOT NULL THEN
        shape := coalesce(derived_type(deployment, tag, shape), shape);
    END IF;
    IF shape ? 'complex' THEN
        content := shape_named(deployment, 'complex ' || (shape ->> 'complex'));
        type_member := '"@xsi:type":' || (shape -> 'name')::text;
        is_bare := content -> 'is_bare' = 'true' AND type_member IS NULL;
        shape := content -> 'text';
    END IF;
    IF NOT tag.is_empty THEN
        inside := read_content(deployment, pieces, place, tag.scope, content, depth);
        place := inside.place;
        characters := inside.characters;
        children := inside.children;
    END IF;
    is_nil := tag.says_nil AND children IS NULL AND trimmed(characters) = '';
    IF place IS NULL THEN
        RETURN;
    ELSIF tag.attributes IS NULL AND children IS NULL AND (is_nil OR is_bare) THEN
        written := CASE WHEN is_nil THEN 'null' ELSE json_of_scalar(characters, shape) END;
        RETURN;
    END IF;
    -- Of two members with one key, jsonb keeps the last. So children replace their empty arrays.
    written := '{' || concat_ws(',',
        type_member,
        CASE WHEN tag.attributes IS NOT NULL THEN json_of_attributes(tag.attributes, content) END,
        '"#text":' || CASE
            WHEN is_nil THEN 'null'
            WHEN shape ? 'scalar' AND children IS NULL OR trimmed(characters) <> '' THEN json_of_scalar(characters, shape)
        END,
        CASE WHEN NOT is_nil THEN content ->> 'empty_arrays' END,
        children) || '}';
END $$;
CREATE FUNCTION staffel_private.json_of_scalar(characters text, shape jsonb) RETURNS text
    LANGUAGE plpgsql STABLE PARALLEL SAFE
    AS $_$
DECLARE
    kind text := shape ->> 'scalar';
    word text := trimmed(characters);
BEGIN
    IF kind = 'boolean' AND word IN ('true', '1', 'false', '0') THEN
        RETURN word::boolean::text;
    ELSIF kind = 'float' AND word IN ('INF', '-INF', 'NaN') THEN
        RETURN to_json(word);
    ELSIF octet_length(word) > 10000 THEN
        -- Like an exponent of four digits, this may be beyond numeric, so it stays a string.
        NULL;
    ELSIF kind = 'integer' AND word ~ '^[+-]?[0-9]+$' THEN
        IF (word::numeric < (shape ->> 'min')::numeric OR word::numeric > (shape ->> 'max')::numeric) IS NOT TRUE THEN
            RETURN word::numeric;
        END IF;
    ELSIF kind IN ('decimal', 'float') AND word ~ '^[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)$' THEN
        RETURN word::numeric;
    ELSIF kind = 'float' AND word ~ '^[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)[eE][+-]?0*[0-9]{1,3}$' THEN
        RETURN split_part(lower(word), 'e', 1)::numeric || 'e' || split_part(lower(word), 'e', 2);
    END IF;
    RETURN to_json(characters);
END $_$;
CREATE FUNCTION staffel_private.json_of_value(document text, deployment integer, type_name text) RETURNS jsonb
    LANGUAGE plpgsql STABLE SECURITY DEFINER COST 10000 PARALLEL SAFE
    SET search_path TO 'staffel_private', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    AS $$
DECLARE
    bytes_max CONSTANT integer := 32 << 20;
    pieces text[];
    root start_tag;
    shape jsonb;
BEGIN
    IF octet_length(document) > bytes_max THEN
        RETURN NULL;
    END IF;
    pieces := string_to_array(substr(without_comments(document), 2), '<');
    root := read_start_tag(coalesce(pieces[1], '>'), '{"": "", "xml": "http://www.w3.org/XML/1998/namespace"}');
    shape := shape_named(deployment,
        coalesce('type ' || type_name, 'element ' || displayed_name(root.namespace, root.local_name)));
    RETURN (json_of_element(deployment, pieces, 1, root, coalesce(shape, '{}'), 0)).written;
END $$;
CREATE FUNCTION staffel_private.local_name_of(name text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN substr(name, (strpos(name, ':'::text) + 1));
CREATE FUNCTION staffel_private.prefix_of(name text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN "left"(name, GREATEST((strpos(name, ':'::text) - 1), 0));
CREATE FUNCTION staffel_private.read_content(deployment integer, pieces text[], INOUT place integer, scope jsonb, content jsonb, depth integer, OUT characters text, OUT children text) RETURNS record
    LANGUAGE plpgsql STABLE PARALLEL SAFE
    AS $$
DECLARE
    -- As XML_DEPTH_MAX, and small enough for jsonb, which ends at 256 MB.
    depth_max CONSTANT integer := 200;
    bytes_max CONSTANT integer := 64 << 20;
    texts text[];
    keys text[];
    jsons text[];
    repeatables boolean[];
    bytes bigint := 0;
    tag start_tag;
    declared jsonb;
    child record;
BEGIN
    LOOP
        texts := array_append(texts, text_of_piece(pieces[place]));
        place := place + 1;
        EXIT WHEN starts_with(pieces[place], '/') IS NOT FALSE;
        IF depth + 1 = depth_max OR bytes > bytes_max THEN
            place := NULL;
            RETURN;
        END IF;
        tag := read_start_tag(pieces[place], scope);
        declared := coalesce(content #> ARRAY['children', '{' || tag.namespace || '}' || tag.local_name],
                             content #> ARRAY['children', tag.local_name]);
        child := json_of_element(deployment, pieces, place, tag, coalesce(declared -> 'shape', '{}'), depth + 1);
        place := child.place;
        bytes := bytes + octet_length(child.written);
        keys := array_append(keys, coalesce(declared ->> 'key', tag.local_name));
        jsons := array_append(jsons, child.written);
        repeatables := array_append(repeatables, declared -> 'repeatable' = 'true');
    END LOOP;
    characters := unescaped(array_to_string(texts, ''));
    IF keys IS NOT NULL THEN
        children := json_of_children(keys, jsons, repeatables);
    END IF;
END $$;
CREATE FUNCTION staffel_private.read_start_tag(piece text, scope jsonb) RETURNS staffel_private.start_tag
    LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
    AS $$
DECLARE
    tag text := left(piece, -length(text_of_piece(piece)) - 1);
    -- A quote in a value is escaped, so names and values take turns.
    parts text[] := string_to_array(tag, '"');
    name text;
    value text;
    namespace text;
    attributes text[];
    xsi_type text;
    says_nil boolean := false;
BEGIN
    FOR i IN 1 .. cardinality(parts) - 2 BY 2 LOOP
        name := rtrim(split_part(parts[i], ' ', -1), '=');
        value := unescaped(parts[i + 1]);
        -- Declarations are written before all other attributes.
        namespace := CASE WHEN strpos(name, ':') > 0 THEN scope ->> prefix_of(name) ELSE '' END;
        IF name = 'xmlns' OR prefix_of(name) = 'xmlns' THEN
            scope := scope || jsonb_build_object(substr(name, length('xmlns:') + 1), value);
        ELSIF namespace <> 'http://www.w3.org/2001/XMLSchema-instance' THEN
            attributes := attributes || ARRAY[namespace, local_name_of(name), value];
        ELSIF local_name_of(name) = 'type' THEN
            xsi_type := trimmed(value);
        ELSIF local_name_of(name) = 'nil' THEN
            says_nil := trimmed(value) IN ('true', '1');
        END IF;
    END LOOP;
    name := rtrim(split_part(tag, ' ', 1), '/');
    RETURN ROW(scope ->> prefix_of(name), local_name_of(name), scope, attributes, xsi_type, says_nil, tag LIKE '%/')::start_tag;
END $$;
CREATE FUNCTION staffel_private.reader_of(database text) RETURNS text
    LANGUAGE sql STABLE
    RETURN ('staffel_reader_'::text || CASE WHEN (octet_length(database) < 48) THEN database ELSE "left"(encode(sha256(convert_to(database, 'UTF8'::name)), 'hex'::text), 48) END);
CREATE FUNCTION staffel_private.require_slice_ends(slicings bigint[], keys text[], ends bigint[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION staffel_private.shape_named(deployment integer, wanted text) RETURNS jsonb
    LANGUAGE plpgsql STABLE PARALLEL SAFE
    AS $$
BEGIN
    -- The concatenation decompresses it once, and not at every use.
    RETURN (SELECT definition || '{}' FROM shape
            WHERE deployment_id = deployment AND hashtext(name) = hashtext(wanted) AND name = wanted LIMIT 1);
END $$;
CREATE FUNCTION staffel_private.text_of_piece(piece text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN split_part(piece, '>'::text, '-1'::integer);
CREATE FUNCTION staffel_private.trimmed(characters text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN btrim(characters, ' 	
'::text);
CREATE FUNCTION staffel_private.unescaped(characters text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN replace(replace(replace(replace(replace(replace(replace(characters, '&lt;'::text, '<'::text), '&gt;'::text, '>'::text), '&quot;'::text, '"'::text), '&#13;'::text, ''::text), '&#10;'::text, '
'::text), '&#9;'::text, '	'::text), '&amp;'::text, '&'::text);
CREATE FUNCTION staffel_private.without_comments(document text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN regexp_replace(document, '<!--(?:[^-]|-[^-])*-->|<\?(?:[^?]|\?+[^?>])*\?+>'::text, ''::text, 'g'::text);
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE staffel_private.action (
    id uuid NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    action text NOT NULL,
    subject text NOT NULL,
    detail text,
    count bigint NOT NULL
);
CREATE VIEW staffel.actions AS
 SELECT action.id,
    action.at,
    action.action,
    action.subject,
    action.detail,
    action.count
   FROM staffel_private.action;
CREATE TABLE staffel_private.archive_entry (
    id uuid NOT NULL,
    container uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    name text NOT NULL,
    bundle text,
    status text,
    keys jsonb NOT NULL
);
CREATE VIEW staffel.archived AS
 SELECT archive_entry.id,
    archive_entry.container,
    archive_entry.name,
    archive_entry.bundle,
    archive_entry.status,
    archive_entry.at,
    archive_entry.keys
   FROM staffel_private.archive_entry;
CREATE TABLE staffel_private.business_key (
    instance_id uuid NOT NULL,
    name text NOT NULL,
    value text NOT NULL
);
CREATE VIEW staffel.business_keys AS
 SELECT business_key.instance_id,
    business_key.name,
    business_key.value
   FROM staffel_private.business_key;
CREATE TABLE staffel_private.container (
    id uuid NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    due_at timestamp with time zone,
    is_at_risk boolean NOT NULL,
    record jsonb NOT NULL
)
WITH (fillfactor='70');
CREATE VIEW staffel.containers AS
 SELECT container.id,
    (container.record #>> '{label,origin}'::text[]) AS origin,
    ((container.record #>> '{label,sealed_at}'::text[]))::timestamp with time zone AS sealed_at,
    ((container.record #>> '{label,bytes}'::text[]))::bigint AS bytes,
    ((container.record #>> '{label,copies}'::text[]))::integer AS copies,
    ARRAY( SELECT jsonb_array_elements_text((container.record -> 'holders'::text)) AS jsonb_array_elements_text) AS holders,
    container.is_at_risk AS at_risk
   FROM staffel_private.container
  WHERE (((container.record -> 'deletion'::text) = 'null'::jsonb) AND (((container.record -> 'copy'::text) <> 'null'::jsonb) OR ((container.record -> 'is_watched'::text))::boolean));
CREATE TABLE staffel_private.control (
    bundle text NOT NULL,
    process text NOT NULL,
    partner text NOT NULL,
    setting text NOT NULL,
    value text NOT NULL,
    CONSTRAINT control_setting_is_known CHECK ((setting = ANY (ARRAY['paused'::text, 'retention'::text, 'address'::text, 'max_calls'::text, 'archive_after'::text])))
);
CREATE VIEW staffel.controls AS
 SELECT control.bundle,
    control.process,
    NULLIF(control.partner, ''::text) AS partner,
    control.setting,
    split_part(control.value, '?'::text, 1) AS value
   FROM staffel_private.control;
CREATE TABLE staffel_private.deployment (
    id integer NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    program bytea NOT NULL,
    sources bytea NOT NULL,
    deployed_at timestamp with time zone DEFAULT now() NOT NULL,
    status text NOT NULL,
    services text[] NOT NULL,
    key uuid,
    origin text,
    others text[] NOT NULL,
    untold text[] DEFAULT '{}'::text[] NOT NULL,
    CONSTRAINT deployment_has_key_if_split CHECK (((key IS NULL) = (others = '{}'::text[]))),
    CONSTRAINT deployment_status_is_known CHECK ((status = ANY (ARRAY['staged'::text, 'active'::text, 'retired'::text, 'drained'::text, 'abandoned'::text])))
);
CREATE VIEW staffel.deployments AS
 SELECT deployment.name,
    deployment.version,
    deployment.status,
    deployment.deployed_at,
    deployment.others AS other_domains,
    deployment.untold AS domains_to_follow
   FROM staffel_private.deployment
  WHERE (deployment.status <> 'abandoned'::text);
CREATE TABLE staffel_private.activity (
    process_id integer NOT NULL,
    id integer NOT NULL,
    label text NOT NULL,
    kind text NOT NULL,
    line integer NOT NULL
);
CREATE TABLE staffel_private.domain (
    only_row boolean DEFAULT true NOT NULL,
    name text NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    token text DEFAULT replace(((gen_random_uuid())::text || (gen_random_uuid())::text), '-'::text, ''::text) NOT NULL,
    seed bytea,
    description text,
    generation bigint DEFAULT 0 NOT NULL,
    CONSTRAINT domain_is_single CHECK (only_row),
    CONSTRAINT domain_seed_has_32_bytes CHECK ((length(seed) = 32))
);
CREATE TABLE staffel_private.history (
    instance_id uuid NOT NULL,
    clock bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    steps text NOT NULL
);
CREATE TABLE staffel_private.instance (
    id uuid NOT NULL,
    started_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    clock bigint NOT NULL,
    process_id integer NOT NULL,
    status text NOT NULL,
    fault_namespace text,
    fault text,
    state bytea NOT NULL,
    waiting text,
    waits integer[],
    small_values text DEFAULT ''::text NOT NULL,
    has_spilled boolean DEFAULT true NOT NULL,
    CONSTRAINT instance_has_ended_unless_running CHECK (((ended_at IS NULL) = (status = ANY (ARRAY['running'::text, 'suspended'::text])))),
    CONSTRAINT instance_status_is_known CHECK ((status = ANY (ARRAY['running'::text, 'suspended'::text, 'completed'::text, 'faulted'::text, 'terminated'::text, 'purged'::text])))
)
WITH (fillfactor='70', toast_tuple_target='4080');
CREATE VIEW staffel.history AS
 SELECT h.instance_id,
    ( SELECT domain.name
           FROM staffel_private.domain) AS domain,
    (h.clock + s.number) AS clock,
    a.label AS activity,
    (s.step ->> 1) AS event,
    h.at,
    (s.step ->> 2) AS detail,
    a.kind,
    a.line
   FROM (((staffel_private.history h
     CROSS JOIN LATERAL jsonb_array_elements((h.steps)::jsonb) WITH ORDINALITY s(step, number))
     JOIN staffel_private.instance i ON ((i.id = h.instance_id)))
     JOIN staffel_private.activity a ON (((a.process_id = i.process_id) AND (a.id = ((s.step ->> 0))::integer))));
CREATE TABLE staffel_private.page (
    instance_id uuid NOT NULL,
    number bigint NOT NULL,
    state bytea NOT NULL,
    waiting text,
    process_id integer NOT NULL,
    waits integer[]
)
WITH (fillfactor='70');
CREATE TABLE staffel_private.process (
    id integer NOT NULL,
    deployment_id integer NOT NULL,
    "position" integer NOT NULL,
    name text NOT NULL
);
CREATE VIEW staffel_private.resting AS
 SELECT page.instance_id,
    page.process_id,
    page.waits,
    page.waiting
   FROM ( SELECT instance.id AS instance_id,
            instance.process_id,
            instance.waits,
            instance.waiting
           FROM staffel_private.instance
        UNION ALL
         SELECT page_1.instance_id,
            page_1.process_id,
            page_1.waits,
            page_1.waiting
           FROM staffel_private.page page_1) page
  WHERE (page.waiting IS NOT NULL);
CREATE VIEW staffel.instances AS
 SELECT i.id,
    p.name AS process,
    d.version,
    i.status,
    i.started_at,
    i.ended_at,
    i.fault,
    i.fault_namespace,
    d.name AS bundle,
    ARRAY( SELECT DISTINCT a.label
           FROM ((staffel_private.resting r
             CROSS JOIN LATERAL jsonb_array_elements((r.waiting)::jsonb) token(value))
             JOIN staffel_private.activity a ON (((a.process_id = r.process_id) AND (a.id = ((token.value ->> 0))::integer))))
          WHERE ((r.instance_id = i.id) AND (i.ended_at IS NULL))
          ORDER BY a.label) AS waiting_at
   FROM ((staffel_private.instance i
     JOIN staffel_private.process p ON ((p.id = i.process_id)))
     JOIN staffel_private.deployment d ON ((d.id = p.deployment_id)))
  WHERE (i.status <> 'purged'::text);
CREATE TABLE staffel_private.outbox (
    id bytea NOT NULL,
    frame bigint DEFAULT 0 NOT NULL,
    not_before timestamp with time zone NOT NULL,
    due_at timestamp with time zone,
    process_id integer,
    activity integer,
    partner integer,
    attempts integer DEFAULT 0 NOT NULL,
    lapses integer DEFAULT 0 NOT NULL,
    kind text NOT NULL,
    domain text,
    body bytea DEFAULT '\x'::bytea NOT NULL,
    claimed_by uuid,
    failing_since timestamp with time zone,
    failures text,
    parked_id uuid,
    parked_at timestamp with time zone,
    cause text,
    held text,
    CONSTRAINT outbox_hold_is_known CHECK ((held = ANY (ARRAY['suspended'::text, 'paused'::text]))),
    CONSTRAINT outbox_is_due_parked_or_held CHECK ((num_nonnulls(due_at, parked_id, held) = 1)),
    CONSTRAINT outbox_kind_is_known CHECK ((kind = ANY (ARRAY['call'::text, 'timer'::text, 'answer'::text, 'failure'::text, 'route'::text, 'parcel'::text, 'arrival'::text, 'reply'::text, 'signal'::text, 'message'::text])))
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0.01', vacuum_truncate='false');
CREATE VIEW staffel.poisoned AS
 SELECT o.parked_id AS id,
        CASE
            WHEN ((o.kind <> 'route'::text) AND (substr(o.id, 17) <> '\x1000000000000001'::bytea)) THEN (encode(substr(o.id, 1, 16), 'hex'::text))::uuid
            ELSE NULL::uuid
        END AS instance_id,
    p.name AS process,
    a.label AS activity,
    (((o.failures)::jsonb -> '-1'::integer) ->> 'error'::text) AS error,
    o.attempts,
    o.parked_at,
    o.kind,
    o.cause
   FROM ((staffel_private.outbox o
     LEFT JOIN staffel_private.process p ON ((p.id = o.process_id)))
     LEFT JOIN staffel_private.activity a ON (((a.process_id = o.process_id) AND (a.id = o.activity))))
  WHERE (o.parked_id IS NOT NULL);
CREATE TABLE staffel_private.queue (
    key bigint NOT NULL,
    bundle text NOT NULL,
    name text NOT NULL
);
CREATE TABLE staffel_private.queued (
    queue bigint NOT NULL,
    "position" bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    cause_queue bigint,
    id uuid NOT NULL,
    cause uuid,
    handled_bytes integer NOT NULL,
    body text NOT NULL
);
CREATE VIEW staffel.queue_messages AS
 SELECT q.bundle,
    q.name AS queue,
    m."position",
    m.id,
    m.cause,
    m.at AS processed_at,
        CASE
            WHEN xml_is_well_formed_document(m.body) THEN XMLPARSE(DOCUMENT m.body STRIP WHITESPACE)
            ELSE NULL::xml
        END AS message,
    m.body AS source
   FROM (staffel_private.queued m
     JOIN staffel_private.queue q ON ((q.key = m.queue)));
CREATE TABLE staffel_private.slice_entry (
    slicing bigint NOT NULL,
    "position" bigint NOT NULL,
    queue bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE staffel_private.slicing (
    deployment_id integer NOT NULL,
    key bigint NOT NULL,
    queue bigint NOT NULL,
    name text NOT NULL,
    indexed_to bigint DEFAULT 0
);
CREATE VIEW staffel.slices AS
 SELECT q.bundle,
    s.name AS slicing,
    e.key,
    q.name AS queue,
    e."position",
    m.id,
    m.at AS processed_at,
        CASE
            WHEN xml_is_well_formed_document(m.body) THEN XMLPARSE(DOCUMENT m.body STRIP WHITESPACE)
            ELSE NULL::xml
        END AS message,
    m.body AS source
   FROM (((staffel_private.slicing s
     JOIN staffel_private.queue q ON ((q.key = s.queue)))
     JOIN staffel_private.slice_entry e ON (((e.slicing = s.key) AND (e.queue = s.queue))))
     JOIN staffel_private.queued m ON (((m.queue = e.queue) AND (m."position" = e."position"))))
  WHERE (s.deployment_id IN ( SELECT DISTINCT ON (deployment.name) deployment.id
           FROM staffel_private.deployment
          WHERE (deployment.status = ANY (ARRAY['active'::text, 'retired'::text, 'drained'::text]))
          ORDER BY deployment.name, deployment.version DESC));
CREATE VIEW staffel.tokens AS
 SELECT page.instance_id,
    p.name AS process,
    a.label AS activity,
    (token.value ->> 1) AS waiting_for,
    to_timestamp((((((token.value ->> 2))::bigint)::numeric / 1000.0))::double precision) AS since,
    a.line
   FROM (((staffel_private.resting page
     CROSS JOIN LATERAL jsonb_array_elements((page.waiting)::jsonb) token(value))
     JOIN staffel_private.process p ON ((p.id = page.process_id)))
     JOIN staffel_private.activity a ON (((a.process_id = page.process_id) AND (a.id = ((token.value ->> 0))::integer))))
UNION ALL
 SELECT (encode(substr(o.id, 1, 16), 'hex'::text))::uuid AS instance_id,
    p.name AS process,
    a.label AS activity,
    ('domain '::text || o.domain) AS waiting_for,
    o.not_before AS since,
    a.line
   FROM ((staffel_private.outbox o
     JOIN staffel_private.process p ON ((p.id = o.process_id)))
     JOIN staffel_private.activity a ON (((a.process_id = o.process_id) AND (a.id = o.activity))))
  WHERE (o.kind = 'parcel'::text);
CREATE TABLE staffel_private.tuple (
    space text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    keys bigint[] NOT NULL,
    fields text NOT NULL,
    written_at timestamp with time zone DEFAULT now() NOT NULL,
    lease uuid,
    leased_until timestamp with time zone,
    takes integer NOT NULL,
    instance_id uuid,
    serial bigint,
    CONSTRAINT tuple_lease_has_an_end CHECK (((lease IS NULL) = (leased_until IS NULL)))
)
WITH (autovacuum_vacuum_scale_factor='0.01', vacuum_truncate='false');
CREATE VIEW staffel.tuples AS
 SELECT (tuple.space COLLATE "default") AS space,
    tuple."position",
    (tuple.fields)::json AS tuple,
    tuple.written_at,
        CASE
            WHEN (tuple.leased_until > now()) THEN tuple.leased_until
            ELSE NULL::timestamp with time zone
        END AS leased_until,
    tuple.takes,
    tuple.instance_id
   FROM staffel_private.tuple
  WHERE (strpos(tuple.space, '/'::text) = 0);
CREATE TABLE staffel_private.message (
    id uuid NOT NULL,
    "position" bigint NOT NULL,
    received_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    service text NOT NULL,
    operation text NOT NULL,
    properties jsonb NOT NULL,
    keys uuid[] NOT NULL,
    body bytea NOT NULL
);
CREATE VIEW staffel.unmatched AS
 SELECT message.id,
    message.service,
    message.operation,
    message.properties AS keys,
    message.received_at,
    message.expires_at
   FROM staffel_private.message;
CREATE TABLE staffel_private.large_value (
    instance_id uuid NOT NULL,
    frame bigint NOT NULL,
    slot integer NOT NULL,
    value text NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE staffel_private.slot (
    process_id integer NOT NULL,
    id integer NOT NULL,
    scope text NOT NULL,
    variable text NOT NULL,
    part text,
    type_name text
);
CREATE VIEW staffel_private.stored_value AS
 SELECT i.id AS instance_id,
    i.process_id,
    v.frame,
    v.slot,
    v.value
   FROM (staffel_private.instance i
     JOIN LATERAL ( SELECT large_value.instance_id,
            large_value.frame,
            large_value.slot,
            large_value.value
           FROM staffel_private.large_value
        UNION ALL
         SELECT i.id,
            (split_part(record.record, ''::text, 1))::bigint AS split_part,
            (split_part(record.record, ''::text, 2))::integer AS split_part,
            split_part(record.record, ''::text, 3) AS split_part
           FROM unnest(string_to_array(i.small_values, ''::text)) record(record)) v ON ((v.instance_id = i.id)));
CREATE VIEW staffel.variables AS
 SELECT v.instance_id,
    p.name AS process,
    s.scope,
    s.variable AS name,
    s.part,
        CASE
            WHEN xml_is_well_formed_document(v.value) THEN XMLPARSE(DOCUMENT v.value STRIP WHITESPACE)
            ELSE NULL::xml
        END AS value,
    replace(replace(replace(replace(regexp_replace(v.value, '<!--(?:[^-]|-[^-])*-->|<\?(?:[^?]|\?+[^?>])*\?+>|<[^!?](?:[^>"]|"[^"]*")*>'::text, ''::text, 'g'::text), '&lt;'::text, '<'::text), '&gt;'::text, '>'::text), '&#13;'::text, ''::text), '&amp;'::text, '&'::text) AS text,
    v.frame AS scope_instance,
    staffel_private.json_of_value(v.value, p.deployment_id, s.type_name) AS json
   FROM ((staffel_private.stored_value v
     JOIN staffel_private.process p ON ((p.id = v.process_id)))
     JOIN staffel_private.slot s ON (((s.process_id = v.process_id) AND (s.id = v.slot))));
CREATE TABLE staffel_private.worker (
    id uuid NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    renewed_at timestamp with time zone DEFAULT now() NOT NULL,
    steady_since timestamp with time zone DEFAULT now() NOT NULL,
    report text NOT NULL
);
CREATE VIEW staffel.workers AS
 SELECT worker.id,
    worker.started_at,
    worker.renewed_at
   FROM staffel_private.worker;
CREATE TABLE staffel_private.archive (
    only_row boolean DEFAULT true NOT NULL,
    membership jsonb,
    ownership jsonb,
    trouble text,
    sealer uuid,
    sealer_until timestamp with time zone,
    bytes bigint DEFAULT 0 NOT NULL,
    copies bigint DEFAULT 0 NOT NULL,
    at_risk bigint DEFAULT 0 NOT NULL,
    arriving bigint DEFAULT 0 NOT NULL,
    unconfirmed bigint DEFAULT 0 NOT NULL,
    CONSTRAINT archive_is_single CHECK (only_row)
);
CREATE TABLE staffel_private.archive_node (
    name text NOT NULL,
    known jsonb NOT NULL
);
CREATE TABLE staffel_private.census (
    worker_id uuid NOT NULL,
    minute timestamp with time zone NOT NULL,
    process_id integer NOT NULL,
    running bigint NOT NULL,
    suspended bigint NOT NULL,
    completed bigint NOT NULL,
    faulted bigint NOT NULL,
    terminated bigint NOT NULL
)
WITH (fillfactor='30');
CREATE TABLE staffel_private.conversation (
    key uuid NOT NULL,
    instance_id uuid NOT NULL
);
ALTER TABLE staffel_private.deployment ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME staffel_private.deployment_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE UNLOGGED TABLE staffel_private.hand (
    worker_id uuid NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    marks bigint[] NOT NULL
);
CREATE TABLE staffel_private.history_move (
    deployment_id integer NOT NULL,
    source text NOT NULL,
    after bigint DEFAULT 0 NOT NULL,
    taken bigint[] DEFAULT '{}'::bigint[] NOT NULL
);
CREATE VIEW staffel_private.keyed_tuple AS
 SELECT 1 AS number,
    tuple.keys[1] AS key,
    tuple.space,
    tuple."position",
    tuple.keys,
    tuple.fields,
    tuple.written_at,
    tuple.lease,
    tuple.leased_until,
    tuple.takes,
    tuple.instance_id,
    tuple.serial
   FROM staffel_private.tuple
UNION ALL
 SELECT 2 AS number,
    tuple.keys[2] AS key,
    tuple.space,
    tuple."position",
    tuple.keys,
    tuple.fields,
    tuple.written_at,
    tuple.lease,
    tuple.leased_until,
    tuple.takes,
    tuple.instance_id,
    tuple.serial
   FROM staffel_private.tuple
UNION ALL
 SELECT 3 AS number,
    tuple.keys[3] AS key,
    tuple.space,
    tuple."position",
    tuple.keys,
    tuple.fields,
    tuple.written_at,
    tuple.lease,
    tuple.leased_until,
    tuple.takes,
    tuple.instance_id,
    tuple.serial
   FROM staffel_private.tuple
UNION ALL
 SELECT 4 AS number,
    tuple.keys[4] AS key,
    tuple.space,
    tuple."position",
    tuple.keys,
    tuple.fields,
    tuple.written_at,
    tuple.lease,
    tuple.leased_until,
    tuple.takes,
    tuple.instance_id,
    tuple.serial
   FROM staffel_private.tuple
UNION ALL
 SELECT 5 AS number,
    tuple.keys[5] AS key,
    tuple.space,
    tuple."position",
    tuple.keys,
    tuple.fields,
    tuple.written_at,
    tuple.lease,
    tuple.leased_until,
    tuple.takes,
    tuple.instance_id,
    tuple.serial
   FROM staffel_private.tuple
UNION ALL
 SELECT 6 AS number,
    tuple.keys[6] AS key,
    tuple.space,
    tuple."position",
    tuple.keys,
    tuple.fields,
    tuple.written_at,
    tuple.lease,
    tuple.leased_until,
    tuple.takes,
    tuple.instance_id,
    tuple.serial
   FROM staffel_private.tuple
UNION ALL
 SELECT 7 AS number,
    tuple.keys[7] AS key,
    tuple.space,
    tuple."position",
    tuple.keys,
    tuple.fields,
    tuple.written_at,
    tuple.lease,
    tuple.leased_until,
    tuple.takes,
    tuple.instance_id,
    tuple.serial
   FROM staffel_private.tuple
UNION ALL
 SELECT 8 AS number,
    tuple.keys[8] AS key,
    tuple.space,
    tuple."position",
    tuple.keys,
    tuple.fields,
    tuple.written_at,
    tuple.lease,
    tuple.leased_until,
    tuple.takes,
    tuple.instance_id,
    tuple.serial
   FROM staffel_private.tuple
UNION ALL
 SELECT 9 AS number,
    tuple.keys[9] AS key,
    tuple.space,
    tuple."position",
    tuple.keys,
    tuple.fields,
    tuple.written_at,
    tuple.lease,
    tuple.leased_until,
    tuple.takes,
    tuple.instance_id,
    tuple.serial
   FROM staffel_private.tuple;
CREATE TABLE staffel_private.message_key (
    key uuid NOT NULL,
    "position" bigint NOT NULL,
    message_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
ALTER TABLE staffel_private.message ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME staffel_private.message_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE staffel_private.peer (
    name text NOT NULL,
    amqp_url text NOT NULL,
    key bytea NOT NULL,
    CONSTRAINT peer_key_has_32_bytes CHECK ((length(key) = 32))
);
ALTER TABLE staffel_private.process ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME staffel_private.process_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE SEQUENCE staffel_private.queued_position
    START WITH 131072
    INCREMENT BY 131072
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE staffel_private.refinery_schema_history (
    version integer NOT NULL,
    name character varying(255),
    applied_on character varying(255),
    checksum character varying(255)
);
CREATE TABLE staffel_private.request (
    id uuid NOT NULL,
    fingerprint bigint,
    instance_id uuid,
    reply bytea,
    expires_at timestamp with time zone
)
WITH (fillfactor='80');
CREATE SEQUENCE staffel_private.route_serial
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE staffel_private.sealed_instance (
    id uuid NOT NULL,
    container uuid NOT NULL,
    clock bigint NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.01');
CREATE TABLE staffel_private.service (
    name text NOT NULL,
    deployment_id integer NOT NULL
);
CREATE TABLE staffel_private.shape (
    deployment_id integer NOT NULL,
    name text NOT NULL,
    definition jsonb NOT NULL
);
CREATE TABLE staffel_private.space (
    name text NOT NULL,
    blacklist text DEFAULT '[]'::text NOT NULL
);
CREATE TABLE staffel_private.subscription (
    instance_id uuid NOT NULL,
    serial bigint NOT NULL,
    frame bigint NOT NULL,
    key uuid NOT NULL,
    arm integer NOT NULL,
    is_suspended boolean DEFAULT false NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.01', vacuum_truncate='false');
CREATE SEQUENCE staffel_private.tuple_position
    START WITH 1048576
    INCREMENT BY 1048576
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
INSERT INTO staffel_private.action VALUES ('01a2faa9-33e3-70df-b8b3-fe89f1b530ed', '2027-01-09 13:35:22.59724+00', 'join', 'archive', 'rhine, a, 1000000000 bytes', 1);
INSERT INTO staffel_private.action VALUES ('01a2faa9-3419-7270-8d14-0a9db08174cc', '2027-01-09 13:35:22.649382+00', 'set', 'archive', '1 copies, for age1eukyvya9783ufpe22dxn2kfmh0e73acvgkzqszvemzwmfwstdsgsc56u7l:mmM6Dd6iP0_NgjgClac9WiLo-gfI-cLbBn_zA7PeigM', 1);
INSERT INTO staffel_private.action VALUES ('01a2faa9-34e9-7160-82da-04630079d04f', '2027-01-09 13:35:22.857922+00', 'set', 'shop/Sale', 'archive_after 1s', 1);
INSERT INTO staffel_private.action VALUES ('01a2faa9-41ae-7077-b011-62b2aa386f43', '2027-01-09 13:35:26.127213+00', 'delete', 'container 01a2faa9-414b-75e0-82b3-c253bcde5351', 'by mmM6Dd6iP0_NgjgClac9WiLo-gfI-cLbBn_zA7PeigM', 1);
INSERT INTO staffel_private.activity VALUES (1, 0, 'Sale', 'process', 1);
INSERT INTO staffel_private.activity VALUES (1, 1, 'sequence:1', 'sequence', 1);
INSERT INTO staffel_private.activity VALUES (1, 2, 'open', 'receive', 2);
INSERT INTO staffel_private.archive VALUES (true, '{"profile": {"region": "rhine", "hazards": [], "operator": "a", "is_retiring": false, "quota_bytes": 1000000000}, "doubted_at": "2027-01-09T13:35:22.5533Z", "lost_after": {"secs": 2, "nanos": 0}, "check_every": {"secs": 86400, "nanos": 0}, "incarnation": "01a2faa9-33ba-731a-a5b8-7d5699baa720"}', '{"copies": 1, "owners": ["age1eukyvya9783ufpe22dxn2kfmh0e73acvgkzqszvemzwmfwstdsgsc56u7l:mmM6Dd6iP0_NgjgClac9WiLo-gfI-cLbBn_zA7PeigM"]}', NULL, '01a2faa9-32c6-731d-a15b-6f371c0b7a43', '2027-01-09 13:35:55.704219+00', 3075, 2, 0, 0, 0);
INSERT INTO staffel_private.archive_entry VALUES ('01a2faa9-349c-76d4-952d-6e0f41c66ad2', '01a2faa9-3fcc-75e3-9350-5beb07fa8218', '2027-01-09 13:35:22.779998+00', 'Sale', 'shop', 'completed', '[{"name": "id", "value": "1"}]');
INSERT INTO staffel_private.archive_entry VALUES ('01a2faa9-40f8-77bd-9ce6-36a4cce13286', '01a2faa9-40f8-77bd-9ce6-36a4cce13286', '2027-01-09 13:35:25.941061+00', 'kept', NULL, NULL, '[{"name": "case", "value": "7"}]');
INSERT INTO staffel_private.census VALUES ('01a2faa9-32c6-731d-a15b-6f371c0b7a43', '2027-01-09 13:35:00+00', 1, 0, 0, 1, 0, 0);
INSERT INTO staffel_private.census VALUES ('6fa79892-47ee-40b6-96ea-4962da32271e', '-infinity', 1, 0, 0, -1, 0, 0);
INSERT INTO staffel_private.container VALUES ('01a2faa9-3fcc-75e3-9350-5beb07fa8218', 4, '2027-01-10 13:35:25.69077+00', false, '{"copy": {"file": 2879021785, "condition": {"verified": "2027-01-09T13:35:25.69077Z"}}, "label": {"id": "01a2faa9-3fcc-75e3-9350-5beb07fa8218", "bytes": 2500, "copies": 1, "format": 1, "origin": "a", "owners": ["mmM6Dd6iP0_NgjgClac9WiLo-gfI-cLbBn_zA7PeigM"], "sha256": "563ae6fdd769d03de666853509e3f0454a06c6371f6c7a3b7ef8923e7343090e", "sealed_at": "2027-01-09T13:35:25.640198Z"}, "arrival": null, "holders": ["a"], "rubbish": [], "trouble": null, "deletion": null, "is_watched": true, "is_unconfirmed": false}');
INSERT INTO staffel_private.container VALUES ('01a2faa9-40f8-77bd-9ce6-36a4cce13286', 2, '2027-01-10 13:35:25.962749+00', false, '{"copy": {"file": 2896275774, "condition": {"verified": "2027-01-09T13:35:25.962749Z"}}, "label": {"id": "01a2faa9-40f8-77bd-9ce6-36a4cce13286", "bytes": 575, "copies": 1, "format": 1, "origin": "a", "owners": ["mmM6Dd6iP0_NgjgClac9WiLo-gfI-cLbBn_zA7PeigM"], "sha256": "9ba2e64d09ec7520b666207fd30d7232768f86525a67816994ee373de3a06a12", "sealed_at": "2027-01-09T13:35:25.941061Z"}, "arrival": null, "holders": ["a"], "rubbish": [], "trouble": null, "deletion": null, "is_watched": true, "is_unconfirmed": false}');
INSERT INTO staffel_private.container VALUES ('01a2faa9-414b-75e0-82b3-c253bcde5351', 5, '2027-01-09 13:35:56.118028+00', false, '{"copy": null, "label": {"id": "01a2faa9-414b-75e0-82b3-c253bcde5351", "bytes": 663, "copies": 1, "format": 1, "origin": "a", "owners": ["mmM6Dd6iP0_NgjgClac9WiLo-gfI-cLbBn_zA7PeigM"], "sha256": "d37063e9ea83c8aa0d46e0176bad79e954e052cb14fc097289176b37f78f6cf4", "sealed_at": "2027-01-09T13:35:26.024026Z"}, "arrival": null, "holders": [], "rubbish": [], "trouble": null, "deletion": {"owner": "mmM6Dd6iP0_NgjgClac9WiLo-gfI-cLbBn_zA7PeigM", "signature": "SuQv2naHcYuvJ5dENe3-KydkIW5opQ0_NuNI8FIMe7cUPY9ifkD6NowosUXzyLItstMMic1YQjG-vnmiJWyTAg"}, "is_watched": true, "is_unconfirmed": false}');
INSERT INTO staffel_private.control VALUES ('shop', 'Sale', '', 'archive_after', '1');
INSERT INTO staffel_private.deployment OVERRIDING SYSTEM VALUE VALUES (1, 'shop', 1, '\x019ba473686f7091a161008100008091dc001392a875726e3a73686f70a453616c65a973616c652e6270656c989192a453616c65930101009294a46974656d0081a74d6573736167659292a875726e3a73686f70a44974656d9192a4626f647981a7456c656d656e7492a875726e3a73686f70a46974656dc094a565787472610081a74d6573736167659292a875726e3a73686f70a44974656d9192a4626f647981a7456c656d656e7492a875726e3a73686f70a46974656dc09394a6636c69656e740000c094a8737570706c69657200c092019cc0a4736f6170c2921e0092cd025800cc80c2c0c0c0c0c094a7636f757269657200c092019cc0a4736f6170c2921e0092cd025800cc80c2c0c0c0c0c09193a56f7264657200919292a875726e3a73686f70a26964a64e756d6265729192c0009093c290909280809395a453616c65a770726f6365737301c0c295aa73657175656e63653a31a873657175656e636501c0c295a46f70656ea77265636569766502c0c29294a453616c65a46974656da4626f64790094a453616c65a56578747261a4626f64790091960001c391929292a875726e3a73686f70a26964a64e756d62657292a4626f647993a4733a69649592a173a875726e3a73686f7092a4736f6170d925687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f736f61702f92a3787364d920687474703a2f2f7777772e77332e6f72672f323030312f584d4c536368656d6192a4706c6e6bd92e687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f706c6e6b7479706592a57670726f70d92d687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f76617270726f70a6585061746831909000909991009101910291039104910591069107910899960000909090a646696e69736896000290909081a643686f6f736596c3c291929600010081a85661726961626c6500919300a35965739192a4626f647993a4733a69649592a173a875726e3a73686f7092a4736f6170d925687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f736f61702f92a3787364d920687474703a2f2f7777772e77332e6f72672f323030312f584d4c536368656d6192a4706c6e6bd92e687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f706c6e6b7479706592a57670726f70d92d687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f76617270726f70a658506174683190009002c096000290909081a552656b6579910196c000909090a453746f70960000909090a6536574746c6596c000909090a74469736361726496c000909090a541646d697496c000909090a44c656e6496c000909090a85573654c6f616e7391980000c0000304c081a553636f70659590c2c0c0c09200019092000193808092010105060708929492a875726e3a73686f70a453686f70be687474703a2f2f3132372e302e302e313a312f6c65676163792f73686f709495a361736b9292a875726e3a73686f70a44974656d9192a4626f647981a7456c656d656e7492a875726e3a73686f70a46974656d9292a875726e3a73686f70a44974656d9192a4626f647981a7456c656d656e7492a875726e3a73686f70a46974656d919292a875726e3a73686f70a7726566757365649292a875726e3a73686f70a75265667573616c9192a4626f647981a7456c656d656e7492a875726e3a73686f70a6726561736f6e97a456315f31a361736ba8446f63756d656e74909094c0a361736bb975726e3a73686f703a53686f703a61736b526573706f6e736591bf75726e3a73686f703a53686f703a61736b3a4661756c743a72656675736564c095a46f70656e9292a875726e3a73686f70a44974656d9192a4626f647981a7456c656d656e7492a875726e3a73686f70a46974656dc09097a456315f31a46f70656ea8446f63756d656e74909094c0a46f70656eba75726e3a73686f703a53686f703a6f70656e526573706f6e736590c095a36164649292a875726e3a73686f70a44974656d9192a4626f647981a7456c656d656e7492a875726e3a73686f70a46974656dc09097a456315f31a3616464a8446f63756d656e74909094c0a3616464b975726e3a73686f703a53686f703a616464526573706f6e736590c095a5636c6f73659292a875726e3a73686f70a44974656d9192a4626f647981a7456c656d656e7492a875726e3a73686f70a46974656d9292a875726e3a73686f70a44974656d9192a4626f647981a7456c656d656e7492a875726e3a73686f70a46974656d9097a456315f31a5636c6f7365a8446f63756d656e74909094c0a5636c6f7365bb75726e3a73686f703a53686f703a636c6f7365526573706f6e736590c0919192da0a4f3c3f786d6c2076657273696f6e3d22312e302220656e636f64696e673d225554462d38223f3e0a3c646566696e6974696f6e73207461726765744e616d6573706163653d2275726e3a73686f702220786d6c6e733a733d2275726e3a73686f702220786d6c6e733d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f220a20202020786d6c6e733a736f61703d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f736f61702f2220786d6c6e733a7873643d22687474703a2f2f7777772e77332e6f72672f323030312f584d4c536368656d61220a20202020786d6c6e733a706c6e6b3d22687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f706c6e6b747970652220786d6c6e733a7670726f703d22687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f76617270726f70223e0a20203c74797065733e0a202020203c7873643a736368656d61207461726765744e616d6573706163653d2275726e3a73686f702220656c656d656e74466f726d44656661756c743d227175616c6966696564223e0a2020202020203c7873643a656c656d656e74206e616d653d226974656d223e0a20202020202020203c7873643a636f6d706c6578547970653e0a202020202020202020203c7873643a73657175656e63653e0a2020202020202020202020203c7873643a656c656d656e74206e616d653d2269642220747970653d227873643a696e7422206d696e4f63637572733d2230222f3e0a2020202020202020202020203c7873643a656c656d656e74206e616d653d22746578742220747970653d227873643a737472696e67222f3e0a202020202020202020203c2f7873643a73657175656e63653e0a20202020202020203c2f7873643a636f6d706c6578547970653e0a2020202020203c2f7873643a656c656d656e743e0a2020202020203c7873643a656c656d656e74206e616d653d22726561736f6e2220747970653d227873643a737472696e67222f3e0a202020203c2f7873643a736368656d613e0a20203c2f74797065733e0a20203c6d657373616765206e616d653d224974656d223e3c70617274206e616d653d22626f64792220656c656d656e743d22733a6974656d222f3e3c2f6d6573736167653e0a20203c6d657373616765206e616d653d225265667573616c223e3c70617274206e616d653d22626f64792220656c656d656e743d22733a726561736f6e222f3e3c2f6d6573736167653e0a20203c7670726f703a70726f7065727479206e616d653d2269642220747970653d227873643a696e74222f3e0a20203c7670726f703a70726f7065727479416c6961732070726f70657274794e616d653d22733a696422206d657373616765547970653d22733a4974656d2220706172743d22626f6479223e3c7670726f703a71756572793e733a69643c2f7670726f703a71756572793e3c2f7670726f703a70726f7065727479416c6961733e0a0a20203c706c6e6b3a706172746e65724c696e6b54797065206e616d653d2253686f70223e3c706c6e6b3a726f6c65206e616d653d2273686f702220706f7274547970653d22733a53686f70222f3e3c2f706c6e6b3a706172746e65724c696e6b547970653e0a20203c706f727454797065206e616d653d2253686f70223e0a202020203c6f7065726174696f6e206e616d653d2261736b223e3c696e707574206d6573736167653d22733a4974656d222f3e3c6f7574707574206d6573736167653d22733a4974656d222f3e3c6661756c74206e616d653d227265667573656422206d6573736167653d22733a5265667573616c222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d226f70656e223e3c696e707574206d6573736167653d22733a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22616464223e3c696e707574206d6573736167653d22733a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22636c6f7365223e3c696e707574206d6573736167653d22733a4974656d222f3e3c6f7574707574206d6573736167653d22733a4974656d222f3e3c2f6f7065726174696f6e3e0a20203c2f706f7274547970653e0a20203c62696e64696e67206e616d653d2253686f702220747970653d22733a53686f70223e0a202020203c736f61703a62696e64696e67207374796c653d22646f63756d656e7422207472616e73706f72743d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f736f61702f68747470222f3e0a202020203c6f7065726174696f6e206e616d653d2261736b223e0a2020202020203c736f61703a6f7065726174696f6e20736f6170416374696f6e3d2261736b222f3e3c696e7075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f696e7075743e3c6f75747075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f6f75747075743e0a2020202020203c6661756c74206e616d653d2272656675736564223e3c736f61703a6661756c74206e616d653d227265667573656422207573653d226c69746572616c222f3e3c2f6661756c743e0a202020203c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d226f70656e223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d226f70656e222f3e3c696e7075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f696e7075743e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22616464223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d22616464222f3e3c696e7075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f696e7075743e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22636c6f7365223e0a2020202020203c736f61703a6f7065726174696f6e20736f6170416374696f6e3d22636c6f7365222f3e3c696e7075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f696e7075743e3c6f75747075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f6f75747075743e0a202020203c2f6f7065726174696f6e3e0a20203c2f62696e64696e673e0a20203c7773646c3a7365727669636520786d6c6e733a7773646c3d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f22206e616d653d2253686f70223e0a202020203c7773646c3a706f7274206e616d653d2253686f702220786d6c6e733a7265663d2275726e3a73686f70222062696e64696e673d227265663a53686f70223e0a2020202020203c736f61703a6164647265737320786d6c6e733a736f61703d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f736f61702f22206c6f636174696f6e3d22da019e222f3e0a202020203c2f7773646c3a706f72743e0a20203c2f7773646c3a736572766963653e0a0a20203c706c6e6b3a706172746e65724c696e6b54797065206e616d653d22537570706c696572223e3c706c6e6b3a726f6c65206e616d653d22737570706c6965722220706f7274547970653d22733a537570706c696572222f3e3c2f706c6e6b3a706172746e65724c696e6b547970653e0a20203c706f727454797065206e616d653d22537570706c696572223e0a202020203c6f7065726174696f6e206e616d653d226f72646572223e3c696e707574206d6573736167653d22733a4974656d222f3e3c6f7574707574206d6573736167653d22733a4974656d222f3e3c6661756c74206e616d653d227265667573656422206d6573736167653d22733a5265667573616c222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d226e6f74696679223e3c696e707574206d6573736167653d22733a4974656d222f3e3c2f6f7065726174696f6e3e0a20203c2f706f7274547970653e0a3c2f646566696e6974696f6e733e0a9492a875726e3a73686f70a8537570706c696572c09295a56f726465729292a875726e3a73686f70a44974656d9192a4626f647981a7456c656d656e7492a875726e3a73686f70a46974656d9292a875726e3a73686f70a44974656d9192a4626f647981a7456c656d656e7492a875726e3a73686f70a46974656d919292a875726e3a73686f70a7726566757365649292a875726e3a73686f70a75265667573616c9192a4626f647981a7456c656d656e7492a875726e3a73686f70a6726561736f6e97a456315f31a56f72646572a8446f63756d656e74909094c0a56f72646572bf75726e3a73686f703a537570706c6965723a6f72646572526573706f6e736591d92575726e3a73686f703a537570706c6965723a6f726465723a4661756c743a72656675736564c095a66e6f746966799292a875726e3a73686f70a44974656d9192a4626f647981a7456c656d656e7492a875726e3a73686f70a46974656dc09097a456315f31a66e6f74696679a8446f63756d656e74909094c0a66e6f74696679d92075726e3a73686f703a537570706c6965723a6e6f74696679526573706f6e736590c0909482a46974656d81a875726e3a73686f709281a7436f6d706c657800c2a6726561736f6e81a875726e3a73686f709281a653696d706c65a6737472696e67c2809198c090c2c0c2929592a875726e3a73686f70a26964a269649281a653696d706c65a3696e74c2c2c29592a875726e3a73686f70a474657874a4746578749281a653696d706c65a6737472696e67c2c2c2c29193010181a853657175656e63659293000181a54669656c640093010181a54669656c6401809193a973686f702e7773646cda03093c7873643a736368656d6120786d6c6e733a733d2275726e3a73686f702220786d6c6e733d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f2220786d6c6e733a736f61703d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f736f61702f2220786d6c6e733a7873643d22687474703a2f2f7777772e77332e6f72672f323030312f584d4c536368656d612220786d6c6e733a706c6e6b3d22687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f706c6e6b747970652220786d6c6e733a7670726f703d22687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f76617270726f7022207461726765744e616d6573706163653d2275726e3a73686f702220656c656d656e74466f726d44656661756c743d227175616c6966696564223e3c696d706f727420786d6c6e733d22687474703a2f2f7777772e77332e6f72672f323030312f584d4c536368656d6122206e616d6573706163653d22687474703a2f2f7777772e77332e6f72672f584d4c2f313939382f6e616d657370616365222f3e3c7873643a656c656d656e74206e616d653d226974656d223e0a20202020202020203c7873643a636f6d706c6578547970653e0a202020202020202020203c7873643a73657175656e63653e0a2020202020202020202020203c7873643a656c656d656e74206e616d653d2269642220747970653d227873643a696e7422206d696e4f63637572733d2230222f3e0a2020202020202020202020203c7873643a656c656d656e74206e616d653d22746578742220747970653d227873643a737472696e67222f3e0a202020202020202020203c2f7873643a73657175656e63653e0a20202020202020203c2f7873643a636f6d706c6578547970653e0a2020202020203c2f7873643a656c656d656e743e3c7873643a656c656d656e74206e616d653d22726561736f6e2220747970653d227873643a737472696e67222f3e3c2f7873643a736368656d613ec291be687474703a2f2f3132372e302e302e313a312f6c65676163792f73686f70c0', '\x0182a973616c652e6270656cc503df3c70726f63657373206e616d653d2253616c6522207461726765744e616d6573706163653d2275726e3a73686f702220786d6c6e733d22687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f70726f636573732f65786563757461626c652220202020202020202020202020786d6c6e733a733d2275726e3a73686f702220786d6c6e733a7374616666656c3d2275726e3a7374616666656c223e2020202020202020203c696d706f7274206e616d6573706163653d2275726e3a73686f7022206c6f636174696f6e3d2273686f702e7773646c2220696d706f7274547970653d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f222f3e2020202020202020203c706172746e65724c696e6b733e3c706172746e65724c696e6b206e616d653d22636c69656e742220706172746e65724c696e6b547970653d22733a53686f7022206d79526f6c653d2273686f70222f3e2020202020202020203c706172746e65724c696e6b206e616d653d22737570706c6965722220706172746e65724c696e6b547970653d22733a537570706c6965722220706172746e6572526f6c653d22737570706c696572222f3e2020202020202020203c706172746e65724c696e6b206e616d653d22636f75726965722220706172746e65724c696e6b547970653d22733a537570706c6965722220706172746e6572526f6c653d22737570706c696572222f3e3c2f706172746e65724c696e6b733e2020202020202020203c7661726961626c65733e3c7661726961626c65206e616d653d226974656d22206d657373616765547970653d22733a4974656d222f3e3c7661726961626c65206e616d653d22657874726122206d657373616765547970653d22733a4974656d222f3e3c2f7661726961626c65733e2020202020202020203c636f7272656c6174696f6e536574733e3c636f7272656c6174696f6e536574206e616d653d226f72646572222070726f706572746965733d22733a6964222f3e3c2f636f7272656c6174696f6e536574733e3c73657175656e63653e0a3c72656365697665206e616d653d226f70656e2220706172746e65724c696e6b3d22636c69656e7422206f7065726174696f6e3d226f70656e22207661726961626c653d226974656d2220637265617465496e7374616e63653d22796573223e0a202020203c636f7272656c6174696f6e733e3c636f7272656c6174696f6e207365743d226f726465722220696e6974696174653d22796573222f3e3c2f636f7272656c6174696f6e733e3c2f726563656976653e0a3c2f73657175656e63653e3c2f70726f636573733ea973686f702e7773646cc50b443c646566696e6974696f6e73207461726765744e616d6573706163653d2275726e3a73686f702220786d6c6e733a733d2275726e3a73686f702220786d6c6e733d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f220a20202020786d6c6e733a736f61703d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f736f61702f2220786d6c6e733a7873643d22687474703a2f2f7777772e77332e6f72672f323030312f584d4c536368656d61220a20202020786d6c6e733a706c6e6b3d22687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f706c6e6b747970652220786d6c6e733a7670726f703d22687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f76617270726f70223e0a20203c74797065733e0a202020203c7873643a736368656d61207461726765744e616d6573706163653d2275726e3a73686f702220656c656d656e74466f726d44656661756c743d227175616c6966696564223e0a2020202020203c7873643a656c656d656e74206e616d653d226974656d223e0a20202020202020203c7873643a636f6d706c6578547970653e0a202020202020202020203c7873643a73657175656e63653e0a2020202020202020202020203c7873643a656c656d656e74206e616d653d2269642220747970653d227873643a696e7422206d696e4f63637572733d2230222f3e0a2020202020202020202020203c7873643a656c656d656e74206e616d653d22746578742220747970653d227873643a737472696e67222f3e0a202020202020202020203c2f7873643a73657175656e63653e0a20202020202020203c2f7873643a636f6d706c6578547970653e0a2020202020203c2f7873643a656c656d656e743e0a2020202020203c7873643a656c656d656e74206e616d653d22726561736f6e2220747970653d227873643a737472696e67222f3e0a202020203c2f7873643a736368656d613e0a20203c2f74797065733e0a20203c6d657373616765206e616d653d224974656d223e3c70617274206e616d653d22626f64792220656c656d656e743d22733a6974656d222f3e3c2f6d6573736167653e0a20203c6d657373616765206e616d653d225265667573616c223e3c70617274206e616d653d22626f64792220656c656d656e743d22733a726561736f6e222f3e3c2f6d6573736167653e0a20203c7670726f703a70726f7065727479206e616d653d2269642220747970653d227873643a696e74222f3e0a20203c7670726f703a70726f7065727479416c6961732070726f70657274794e616d653d22733a696422206d657373616765547970653d22733a4974656d2220706172743d22626f6479223e3c7670726f703a71756572793e733a69643c2f7670726f703a71756572793e3c2f7670726f703a70726f7065727479416c6961733e0a0a20203c706c6e6b3a706172746e65724c696e6b54797065206e616d653d2253686f70223e3c706c6e6b3a726f6c65206e616d653d2273686f702220706f7274547970653d22733a53686f70222f3e3c2f706c6e6b3a706172746e65724c696e6b547970653e0a20203c706f727454797065206e616d653d2253686f70223e0a202020203c6f7065726174696f6e206e616d653d2261736b223e3c696e707574206d6573736167653d22733a4974656d222f3e3c6f7574707574206d6573736167653d22733a4974656d222f3e3c6661756c74206e616d653d227265667573656422206d6573736167653d22733a5265667573616c222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d226f70656e223e3c696e707574206d6573736167653d22733a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22616464223e3c696e707574206d6573736167653d22733a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22636c6f7365223e3c696e707574206d6573736167653d22733a4974656d222f3e3c6f7574707574206d6573736167653d22733a4974656d222f3e3c2f6f7065726174696f6e3e0a20203c2f706f7274547970653e0a20203c62696e64696e67206e616d653d2253686f702220747970653d22733a53686f70223e0a202020203c736f61703a62696e64696e67207374796c653d22646f63756d656e7422207472616e73706f72743d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f736f61702f68747470222f3e0a202020203c6f7065726174696f6e206e616d653d2261736b223e0a2020202020203c736f61703a6f7065726174696f6e20736f6170416374696f6e3d2261736b222f3e3c696e7075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f696e7075743e3c6f75747075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f6f75747075743e0a2020202020203c6661756c74206e616d653d2272656675736564223e3c736f61703a6661756c74206e616d653d227265667573656422207573653d226c69746572616c222f3e3c2f6661756c743e0a202020203c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d226f70656e223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d226f70656e222f3e3c696e7075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f696e7075743e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22616464223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d22616464222f3e3c696e7075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f696e7075743e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22636c6f7365223e0a2020202020203c736f61703a6f7065726174696f6e20736f6170416374696f6e3d22636c6f7365222f3e3c696e7075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f696e7075743e3c6f75747075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f6f75747075743e0a202020203c2f6f7065726174696f6e3e0a20203c2f62696e64696e673e0a20203c73657276696365206e616d653d2253686f70223e3c706f7274206e616d653d2253686f70222062696e64696e673d22733a53686f70223e3c736f61703a61646472657373206c6f636174696f6e3d22687474703a2f2f3132372e302e302e313a312f6c65676163792f73686f70222f3e3c2f706f72743e3c2f736572766963653e0a0a20203c706c6e6b3a706172746e65724c696e6b54797065206e616d653d22537570706c696572223e3c706c6e6b3a726f6c65206e616d653d22737570706c6965722220706f7274547970653d22733a537570706c696572222f3e3c2f706c6e6b3a706172746e65724c696e6b547970653e0a20203c706f727454797065206e616d653d22537570706c696572223e0a202020203c6f7065726174696f6e206e616d653d226f72646572223e3c696e707574206d6573736167653d22733a4974656d222f3e3c6f7574707574206d6573736167653d22733a4974656d222f3e3c6661756c74206e616d653d227265667573656422206d6573736167653d22733a5265667573616c222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d226e6f74696679223e3c696e707574206d6573736167653d22733a4974656d222f3e3c2f6f7065726174696f6e3e0a20203c2f706f7274547970653e0a3c2f646566696e6974696f6e733e0a', '2027-01-09 13:35:22.710633+00', 'active', '{Shop}', NULL, NULL, '{}', '{}');
INSERT INTO staffel_private.domain VALUES (true, 'a', 'a342148f-edae-4683-ac27-251c74e2931d', '3ada9d98b2db49f1840f1e38a4d1c4b2455f932c26244baeb657582de28d45a5', '\xe6fc7665f69fb0927646a8694d6644a4cc8e6f9f93d38a8234142d1da29dca26', NULL, 3);
INSERT INTO staffel_private.hand VALUES ('01a2faa9-32c6-731d-a15b-6f371c0b7a43', '2027-01-09 13:35:22.790498+00', '{}');
INSERT INTO staffel_private.process OVERRIDING SYSTEM VALUE VALUES (1, 1, 0, 'Sale');
INSERT INTO staffel_private.refinery_schema_history VALUES (1, 'tables', '2027-01-09T13:35:22.166582862Z', '14319680531218570260');
INSERT INTO staffel_private.refinery_schema_history VALUES (2, 'json', '2027-01-09T13:35:22.16663188Z', '14374917534526342961');
INSERT INTO staffel_private.refinery_schema_history VALUES (3, 'views', '2027-01-09T13:35:22.166640789Z', '17799132273222411774');
INSERT INTO staffel_private.refinery_schema_history VALUES (4, 'reader', '2027-01-09T13:35:22.166649591Z', '4198345679613054699');
INSERT INTO staffel_private.refinery_schema_history VALUES (5, 'comments', '2027-01-09T13:35:22.166655808Z', '6834639879873217273');
INSERT INTO staffel_private.refinery_schema_history VALUES (6, 'small_values', '2027-01-09T13:35:22.166664014Z', '13338087075574700071');
INSERT INTO staffel_private.refinery_schema_history VALUES (7, 'subscription_keys', '2027-01-09T13:35:22.166670038Z', '7857083188301654266');
INSERT INTO staffel_private.refinery_schema_history VALUES (8, 'spaces', '2027-01-09T13:35:22.16667566Z', '3787759271587474123');
INSERT INTO staffel_private.refinery_schema_history VALUES (9, 'queues', '2027-01-09T13:35:22.16668222Z', '6074386517806135451');
INSERT INTO staffel_private.refinery_schema_history VALUES (10, 'archive', '2027-01-09T13:35:22.166691192Z', '4203847185574131377');
INSERT INTO staffel_private.request VALUES ('01a2faa9-3478-7794-8bba-17ddad6eef97', NULL, '01a2faa9-349c-76d4-952d-6e0f41c66ad2', NULL, '2027-01-09 14:36:22.779998+00');
INSERT INTO staffel_private.service VALUES ('Shop', 1);
INSERT INTO staffel_private.shape VALUES (1, 'element {urn:shop}item', '{"complex": 0}');
INSERT INTO staffel_private.shape VALUES (1, 'element {urn:shop}reason', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}anySimpleType', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}string', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}boolean', '{"scalar": "boolean"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}decimal', '{"scalar": "decimal"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}float', '{"scalar": "float"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}double', '{"scalar": "float"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}duration', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}dateTime', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}time', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}date', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}gYearMonth', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}gYear', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}gMonthDay', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}gDay', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}gMonth', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}hexBinary', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}base64Binary', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}anyURI', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}QName', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}NOTATION', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}normalizedString', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}token', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}language', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}NMTOKEN', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}NMTOKENS', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}Name', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}NCName', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}ID', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}IDREF', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}IDREFS', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}ENTITY', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}ENTITIES', '{"scalar": "string"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}integer', '{"max": null, "min": null, "scalar": "integer"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}nonPositiveInteger', '{"max": 0, "min": null, "scalar": "integer"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}negativeInteger', '{"max": -1, "min": null, "scalar": "integer"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}long', '{"max": 9223372036854775807, "min": -9223372036854775808, "scalar": "integer"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}int', '{"max": 2147483647, "min": -2147483648, "scalar": "integer"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}short', '{"max": 32767, "min": -32768, "scalar": "integer"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}byte', '{"max": 127, "min": -128, "scalar": "integer"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}nonNegativeInteger', '{"max": null, "min": 0, "scalar": "integer"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}unsignedLong', '{"max": 18446744073709551615, "min": 0, "scalar": "integer"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}unsignedInt', '{"max": 4294967295, "min": 0, "scalar": "integer"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}unsignedShort', '{"max": 65535, "min": 0, "scalar": "integer"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}unsignedByte', '{"max": 255, "min": 0, "scalar": "integer"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}positiveInteger', '{"max": null, "min": 1, "scalar": "integer"}');
INSERT INTO staffel_private.shape VALUES (1, 'type {http://www.w3.org/2001/XMLSchema}anyType', '{}');
INSERT INTO staffel_private.shape VALUES (1, 'complex 0', '{"text": {}, "is_bare": false, "children": {"id": {"key": "id", "shape": {"max": 2147483647, "min": -2147483648, "scalar": "integer"}, "repeatable": false}, "text": {"key": "text", "shape": {"scalar": "string"}, "repeatable": false}, "{urn:shop}id": {"key": "id", "shape": {"max": 2147483647, "min": -2147483648, "scalar": "integer"}, "repeatable": false}, "{urn:shop}text": {"key": "text", "shape": {"scalar": "string"}, "repeatable": false}}, "attributes": {}, "empty_arrays": null, "attribute_locals": []}');
INSERT INTO staffel_private.slot VALUES (1, 0, 'Sale', 'item', 'body', NULL);
INSERT INTO staffel_private.slot VALUES (1, 1, 'Sale', 'extra', 'body', NULL);
INSERT INTO staffel_private.worker VALUES ('01a2faa9-32c6-731d-a15b-6f371c0b7a43', '2027-01-09 13:35:22.477086+00', '2027-01-09 13:35:26.012204+00', '2027-01-09 13:35:22.477086+00', '{"calls":0,"backlog":0,"trouble":null,"abstains":false,"claims":{},"health":{}}');
SELECT pg_catalog.setval('staffel_private.deployment_id_seq', 1, true);
SELECT pg_catalog.setval('staffel_private.message_position_seq', 1, false);
SELECT pg_catalog.setval('staffel_private.process_id_seq', 1, true);
SELECT pg_catalog.setval('staffel_private.queued_position', 131072, false);
SELECT pg_catalog.setval('staffel_private.route_serial', 1, false);
SELECT pg_catalog.setval('staffel_private.tuple_position', 1048576, false);
ALTER TABLE ONLY staffel_private.action
    ADD CONSTRAINT action_pkey PRIMARY KEY (id);
ALTER TABLE ONLY staffel_private.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (process_id, id);
ALTER TABLE ONLY staffel_private.archive_entry
    ADD CONSTRAINT archive_entry_pkey PRIMARY KEY (id, container);
ALTER TABLE ONLY staffel_private.archive_node
    ADD CONSTRAINT archive_node_pkey PRIMARY KEY (name);
ALTER TABLE ONLY staffel_private.archive
    ADD CONSTRAINT archive_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY staffel_private.business_key
    ADD CONSTRAINT business_key_pkey PRIMARY KEY (instance_id, name, value);
ALTER TABLE ONLY staffel_private.census
    ADD CONSTRAINT census_pkey PRIMARY KEY (worker_id, minute, process_id);
ALTER TABLE ONLY staffel_private.container
    ADD CONSTRAINT container_pkey PRIMARY KEY (id);
ALTER TABLE ONLY staffel_private.control
    ADD CONSTRAINT control_pkey PRIMARY KEY (bundle, process, partner, setting);
ALTER TABLE ONLY staffel_private.conversation
    ADD CONSTRAINT conversation_pkey PRIMARY KEY (key);
ALTER TABLE ONLY staffel_private.deployment
    ADD CONSTRAINT deployment_key_key UNIQUE (key);
ALTER TABLE ONLY staffel_private.deployment
    ADD CONSTRAINT deployment_pkey PRIMARY KEY (id);
ALTER TABLE ONLY staffel_private.domain
    ADD CONSTRAINT domain_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY staffel_private.hand
    ADD CONSTRAINT hand_pkey PRIMARY KEY (worker_id);
ALTER TABLE ONLY staffel_private.history_move
    ADD CONSTRAINT history_move_pkey PRIMARY KEY (deployment_id, source);
ALTER TABLE ONLY staffel_private.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (instance_id, clock);
ALTER TABLE ONLY staffel_private.instance
    ADD CONSTRAINT instance_pkey PRIMARY KEY (id);
ALTER TABLE ONLY staffel_private.message_key
    ADD CONSTRAINT message_key_pkey PRIMARY KEY (key, "position");
ALTER TABLE ONLY staffel_private.message
    ADD CONSTRAINT message_pkey PRIMARY KEY (id);
ALTER TABLE ONLY staffel_private.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY staffel_private.page
    ADD CONSTRAINT page_pkey PRIMARY KEY (instance_id, number);
ALTER TABLE ONLY staffel_private.peer
    ADD CONSTRAINT peer_pkey PRIMARY KEY (name);
ALTER TABLE ONLY staffel_private.process
    ADD CONSTRAINT process_deployment_id_position_key UNIQUE (deployment_id, "position");
ALTER TABLE ONLY staffel_private.process
    ADD CONSTRAINT process_pkey PRIMARY KEY (id);
ALTER TABLE ONLY staffel_private.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (key);
ALTER TABLE ONLY staffel_private.queued
    ADD CONSTRAINT queued_pkey PRIMARY KEY (queue, "position");
ALTER TABLE ONLY staffel_private.refinery_schema_history
    ADD CONSTRAINT refinery_schema_history_pkey PRIMARY KEY (version);
ALTER TABLE ONLY staffel_private.request
    ADD CONSTRAINT request_pkey PRIMARY KEY (id);
ALTER TABLE ONLY staffel_private.sealed_instance
    ADD CONSTRAINT sealed_instance_pkey PRIMARY KEY (id);
ALTER TABLE ONLY staffel_private.service
    ADD CONSTRAINT service_pkey PRIMARY KEY (name);
ALTER TABLE ONLY staffel_private.slice_entry
    ADD CONSTRAINT slice_entry_pkey PRIMARY KEY (slicing, key, "position");
ALTER TABLE ONLY staffel_private.slicing
    ADD CONSTRAINT slicing_pkey PRIMARY KEY (deployment_id, key, queue);
ALTER TABLE ONLY staffel_private.slot
    ADD CONSTRAINT slot_pkey PRIMARY KEY (process_id, id);
ALTER TABLE ONLY staffel_private.space
    ADD CONSTRAINT space_pkey PRIMARY KEY (name);
ALTER TABLE ONLY staffel_private.subscription
    ADD CONSTRAINT subscription_pkey PRIMARY KEY (instance_id, serial, arm);
ALTER TABLE ONLY staffel_private.tuple
    ADD CONSTRAINT tuple_pkey PRIMARY KEY (space, "position");
ALTER TABLE ONLY staffel_private.large_value
    ADD CONSTRAINT variable_pkey PRIMARY KEY (instance_id, frame, slot);
ALTER TABLE ONLY staffel_private.worker
    ADD CONSTRAINT worker_pkey PRIMARY KEY (id);
CREATE INDEX archive_entry_by_container ON staffel_private.archive_entry USING btree (container);
CREATE INDEX archive_entry_by_key ON staffel_private.archive_entry USING gin (keys jsonb_path_ops) WHERE (keys <> '[]'::jsonb);
CREATE INDEX archive_entry_by_name ON staffel_private.archive_entry USING btree (name, id);
CREATE INDEX business_key_by_value ON staffel_private.business_key USING btree (value, instance_id);
CREATE INDEX container_at_risk ON staffel_private.container USING btree (id) WHERE is_at_risk;
CREATE INDEX container_due ON staffel_private.container USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE UNIQUE INDEX deployment_one_active ON staffel_private.deployment USING btree (name) WHERE (status = 'active'::text);
CREATE UNIQUE INDEX deployment_version ON staffel_private.deployment USING btree (name, version) WHERE (status <> 'abandoned'::text);
CREATE INDEX instance_by_status ON staffel_private.instance USING btree (process_id, status, id);
CREATE INDEX instance_by_waits ON staffel_private.instance USING btree (process_id, waits, id) WHERE (waits IS NOT NULL);
CREATE INDEX message_key_expiring ON staffel_private.message_key USING btree (expires_at);
CREATE INDEX outbox_due ON staffel_private.outbox USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX outbox_of_queues ON staffel_private.outbox USING btree (process_id, kind) WHERE staffel_private.is_of_queues(id);
CREATE INDEX outbox_parcels ON staffel_private.outbox USING btree (domain) WHERE (kind = 'parcel'::text);
CREATE UNIQUE INDEX outbox_parked ON staffel_private.outbox USING btree (parked_id) WHERE (parked_id IS NOT NULL);
CREATE INDEX outbox_paused ON staffel_private.outbox USING btree (process_id, id) WHERE (held = 'paused'::text);
CREATE INDEX page_by_waits ON staffel_private.page USING btree (process_id, waits, instance_id) WHERE (waits IS NOT NULL);
CREATE INDEX request_by_instance ON staffel_private.request USING btree (instance_id) WHERE (expires_at IS NULL);
CREATE INDEX request_expiring ON staffel_private.request USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX sealed_instance_by_container ON staffel_private.sealed_instance USING btree (container);
CREATE INDEX shape_by_name ON staffel_private.shape USING btree (deployment_id, hashtext(name));
CREATE INDEX slice_entry_by_message ON staffel_private.slice_entry USING btree (((- "position")));
CREATE INDEX subscription_by_key ON staffel_private.subscription USING btree (key, is_suspended, instance_id, serial, arm) WHERE (key IS NOT NULL);
CREATE INDEX tuple_by_instance ON staffel_private.tuple USING btree (instance_id, serial) WHERE (instance_id IS NOT NULL);
CREATE INDEX tuple_by_key_1 ON staffel_private.tuple USING btree ((keys[1]), "position") WHERE ((lease IS NULL) AND (keys[1] IS NOT NULL));
CREATE INDEX tuple_by_key_2 ON staffel_private.tuple USING btree ((keys[2]), "position") WHERE ((lease IS NULL) AND (keys[2] IS NOT NULL));
CREATE INDEX tuple_by_key_3 ON staffel_private.tuple USING btree ((keys[3]), "position") WHERE ((lease IS NULL) AND (keys[3] IS NOT NULL));
CREATE INDEX tuple_by_key_4 ON staffel_private.tuple USING btree ((keys[4]), "position") WHERE ((lease IS NULL) AND (keys[4] IS NOT NULL));
CREATE INDEX tuple_by_key_5 ON staffel_private.tuple USING btree ((keys[5]), "position") WHERE ((lease IS NULL) AND (keys[5] IS NOT NULL));
CREATE INDEX tuple_by_key_6 ON staffel_private.tuple USING btree ((keys[6]), "position") WHERE ((lease IS NULL) AND (keys[6] IS NOT NULL));
CREATE INDEX tuple_by_key_7 ON staffel_private.tuple USING btree ((keys[7]), "position") WHERE ((lease IS NULL) AND (keys[7] IS NOT NULL));
CREATE INDEX tuple_by_key_8 ON staffel_private.tuple USING btree ((keys[8]), "position") WHERE ((lease IS NULL) AND (keys[8] IS NOT NULL));
CREATE INDEX tuple_by_key_9 ON staffel_private.tuple USING btree ((keys[9]), "position") WHERE ((lease IS NULL) AND (keys[9] IS NOT NULL));
CREATE INDEX tuple_by_lease ON staffel_private.tuple USING btree (lease) WHERE (lease IS NOT NULL);
CREATE INDEX tuple_lapsing ON staffel_private.tuple USING btree (space, leased_until) WHERE (leased_until IS NOT NULL);
ALTER TABLE ONLY staffel_private.activity
    ADD CONSTRAINT activity_process_id_fkey FOREIGN KEY (process_id) REFERENCES staffel_private.process(id);
ALTER TABLE ONLY staffel_private.history_move
    ADD CONSTRAINT history_move_deployment_id_fkey FOREIGN KEY (deployment_id) REFERENCES staffel_private.deployment(id);
ALTER TABLE ONLY staffel_private.process
    ADD CONSTRAINT process_deployment_id_fkey FOREIGN KEY (deployment_id) REFERENCES staffel_private.deployment(id);
ALTER TABLE ONLY staffel_private.service
    ADD CONSTRAINT service_deployment_id_fkey FOREIGN KEY (deployment_id) REFERENCES staffel_private.deployment(id);
ALTER TABLE ONLY staffel_private.shape
    ADD CONSTRAINT shape_deployment_id_fkey FOREIGN KEY (deployment_id) REFERENCES staffel_private.deployment(id);
ALTER TABLE ONLY staffel_private.slicing
    ADD CONSTRAINT slicing_deployment_id_fkey FOREIGN KEY (deployment_id) REFERENCES staffel_private.deployment(id);
ALTER TABLE ONLY staffel_private.slot
    ADD CONSTRAINT slot_process_id_fkey FOREIGN KEY (process_id) REFERENCES staffel_private.process(id);
