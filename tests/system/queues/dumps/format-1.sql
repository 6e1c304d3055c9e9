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
CREATE TABLE staffel_private.control (
    bundle text NOT NULL,
    process text NOT NULL,
    partner text NOT NULL,
    setting text NOT NULL,
    value text NOT NULL,
    CONSTRAINT control_setting_is_known CHECK ((setting = ANY (ARRAY['paused'::text, 'retention'::text, 'address'::text, 'max_calls'::text])))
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
INSERT INTO staffel_private.activity VALUES (1, 0, 'in', 'queue', 1);
INSERT INTO staffel_private.activity VALUES (1, 1, 'out', 'queue', 2);
INSERT INTO staffel_private.activity VALUES (1, 2, 'due', 'queue', 3);
INSERT INTO staffel_private.activity VALUES (1, 3, 'partner', 'queue', 3);
INSERT INTO staffel_private.activity VALUES (1, 4, 'start', 'rule', 5);
INSERT INTO staffel_private.activity VALUES (1, 5, 'picky', 'rule', 7);
INSERT INTO staffel_private.activity VALUES (1, 6, 'look', 'rule', 8);
INSERT INTO staffel_private.activity VALUES (1, 7, 'all', 'slicing', 4);
INSERT INTO staffel_private.deployment OVERRIDING SYSTEM VALUE VALUES (1, 'test', 1, '\x019ba47465737491a46d61696e00808091dc001392a0a62e72756c6573a09890909494a2696e00c0c094a36f757400c0c094a364756500c0c094a7706172746e657200c092009cc0a4736f6170c2921e00920000cc80c2c0c0c0c0c090909093c290909280809895a2696ea5717565756501c0c295a36f7574a5717565756502c0c295a3647565a5717565756503c0c295a7706172746e6572a5717565756503c0c295a57374617274a472756c6505c0c295a57069636b79a472756c6507c0c295a46c6f6f6ba472756c6508c0c295a3616c6ca7736c6963696e6704c0c29090009090909090909200009380809000000000919492a0a7706172746e6572b7687474703a2f2f706172746e65722e696e76616c69642f9090948080908090909394dc0010a2696ed3cd8858d03f6c026093aa746573742e72756c6573920d0f01a846726f6d48747470c0c0c0c092020391009100c29181a551756572799293d9c7313b0a696620282f666972737429207468656e2028656e7175657565206d657373616765203c64656c617965642f3e20696e746f2064756520616674657220273168272c20656e7175657565206d657373616765202e20696e746f20706172746e65722920656c73652028293b0a696620282f62616429207468656e20656e7175657565206d6573736167652065786163746c792d6f6e652871733a736c69636528312c2027616c6c27295b7365636f6e645d2920696e746f2064756520656c73652028293b0a9192a27173b275726e3a7374616666656c3a717565756573a552756c65739381a7536c6963696e670081a452756c650081a452756c6501c2c381a3457272d9526d61792068617665207365766572616c206b65797320666f72206f6e65206d6573736167653b206966206974206e65766572206861732c20777269746520606b6579207a65726f2d6f722d6f6e6528312960dc0010a36f7574d3d7629f2564d3637493aa746573742e72756c6573923b3e02a54261736963c0c0c0c090909100c290c2c281a24f6bc0dc0010a3647565d3bc4e43381972011d93aa746573742e72756c6573924d5003a54261736963c0c0c0c0910191009100c29181a551756572799293d959656e7175657565206d657373616765203c7365656e206e3d277b636f756e742871733a736c69636528312c2027616c6c2729297d273e7b71733a7265717565737428292c202e7d3c2f7365656e3e20696e746f206f75743b0a9192a27173b275726e3a7374616666656c3a717565756573a552756c65739181a452756c6502c2c381a24f6b93a3313b0a9192a27173b275726e3a7374616666656c3a717565756573ad556e73686172656452756c6573dc0010a7706172746e6572d3a8d5dd6e8c352bb793aa746573742e72756c6573925f660381a6546f4874747092b7687474703a2f2f706172746e65722e696e76616c69642fc2c0c002c090909100c290c2c381a24f6bc09196a3616c6ccf4491b3616984d79293aa746573742e72756c657392ccc7ccca0491920093a3313b0a9192a27173b275726e3a7374616666656c3a717565756573ad556e73686172656452756c6573c0c09393a5737461727493aa746573742e72756c657392ccecccf1050093a57069636b7993aa746573742e72756c657392cd0182cd0187070093a46c6f6f6b93aa746573742e72756c657392cd01fccd02000802', '\x0182ac7374616666656c2e746f6d6cc4195b696e766f6b655d0a72657472795f666f72203d2027307327aa746573742e72756c6573c5026163726561746520717565756520696e206b696e6420696e636f6d696e6720696e7465726661636520687474703b0a637265617465207175657565206f75743b0a637265617465207175657565206475653b2063726561746520717565756520706172746e6572206b696e64206f7574676f696e6720696e7465726661636520687474702075726c2027687474703a2f2f706172746e65722e696e76616c69642f2720726573706f6e7365206475653b0a202020202020202063726561746520736c6963696e6720616c6c206f6e20696e206b657920313b0a20202020202020206372656174652072756c6520737461727420666f7220696e0a20202020202020202020696620282f666972737429207468656e2028656e7175657565206d657373616765203c64656c617965642f3e20696e746f2064756520616674657220273168272c20656e7175657565206d657373616765202e20696e746f20706172746e65722920656c73652028293b0a20202020202020206372656174652072756c65207069636b7920666f7220696e20696620282f62616429207468656e20656e7175657565206d6573736167652065786163746c792d6f6e652871733a736c69636528312c2027616c6c27295b7365636f6e645d2920696e746f2064756520656c73652028293b0a20202020202020206372656174652072756c65206c6f6f6b20666f722064756520656e7175657565206d657373616765203c7365656e206e3d277b636f756e742871733a736c69636528312c2027616c6c2729297d273e7b71733a7265717565737428292c202e7d3c2f7365656e3e20696e746f206f75743b', '2027-01-09 12:52:18.911705+00', 'active', '{}', NULL, NULL, '{}', '{}');
INSERT INTO staffel_private.domain VALUES (true, 'main', '37b8f246-7c1b-4a07-9c51-8112bd207ecc', '5157b755d53b40629c2f35e9f723a31f53f139fa2ff74e5b98170e06f4215bd9', '\xc62d95038d3b0b1cba7cb4d231f5db9c0b847c909ca66755bc01a0d95d74a24f', NULL, 1);
INSERT INTO staffel_private.hand VALUES ('01a2fa81-c662-756f-b952-206257a4d935', '2027-01-09 12:52:19.023549+00', '{}');
INSERT INTO staffel_private.outbox VALUES ('\x978167c9148c86398676848672dcc8421000000000000001', 0, '2027-01-09 13:52:18.973259+00', '2027-01-09 13:52:18.973259+00', 1, 2, NULL, 0, 0, 'message', NULL, '\x0194a474657374929196c410978167c9148c86398676848672dcc842a3647565aa3c64656c617965642f3e92c41001a2fa81c77e722a84a08f2db8d573b7d3cd8858d03f6c0260c000ce000186a0c0c0', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO staffel_private.outbox VALUES ('\x01a2fa81c7aa704384c63e2318ad31431000000000000001', 0, '2027-01-09 12:52:18.988492+00', NULL, 1, 5, NULL, 1, 0, 'message', NULL, '\x0194a474657374929196c41001a2fa81c7aa704384c63e2318ad3143a2696ea63c6261642f3ec0c000ce000186a0c0c0', NULL, NULL, '[{"at":"2027-01-09T12:52:18.988492Z","error":"[FORG0005] fn:exactly-one called with sequence containing zero or more than one item"}]', '01a2fa81-c7b0-70dd-8902-cc2d7d51d65e', '2027-01-09 12:52:18.988492+00', '[FORG0005] fn:exactly-one called with sequence containing zero or more than one item', NULL);
INSERT INTO staffel_private.outbox VALUES ('\xef06643962c286df9fbb7e0f92be7b6e1000000000000001', 0, '2027-01-09 12:52:18.973259+00', NULL, 1, 3, 3, 1, 0, 'call', NULL, '\x0194a474657374929196c410ef06643962c286df9fbb7e0f92be7b6ea7706172746e6572a83c66697273742f3e92c41001a2fa81c77e722a84a08f2db8d573b7d3cd8858d03f6c0260c001ce0001869ec0c0', NULL, '2027-01-09 12:52:19.021024+00', '[{"at":"2027-01-09T12:52:19.021024Z","error":"http://partner.invalid/: no connection: STAFFEL_RESOLVE gives partner.invalid no address"}]', '01a2fa81-c7cd-7146-9a50-66b97f71b180', '2027-01-09 12:52:19.021024+00', 'http://partner.invalid/: no connection: STAFFEL_RESOLVE gives partner.invalid no address', NULL);
INSERT INTO staffel_private.process OVERRIDING SYSTEM VALUE VALUES (1, 1, 0, '.rules');
INSERT INTO staffel_private.queue VALUES (-3636559047661190560, 'test', 'in');
INSERT INTO staffel_private.queue VALUES (-2926601824883219596, 'test', 'out');
INSERT INTO staffel_private.queue VALUES (-4877887438171537123, 'test', 'due');
INSERT INTO staffel_private.queue VALUES (-6280870638429852745, 'test', 'partner');
INSERT INTO staffel_private.queued VALUES (-3636559047661190560, 131073, '2027-01-09 12:52:18.973259+00', NULL, '01a2fa81-c77e-722a-84a0-8f2db8d573b7', NULL, 8, '<first/>');
INSERT INTO staffel_private.queued VALUES (-6280870638429852745, 131074, '2027-01-09 12:52:18.973259+00', -3636559047661190560, 'ef066439-62c2-86df-9fbb-7e0f92be7b6e', '01a2fa81-c77e-722a-84a0-8f2db8d573b7', 8, '<first/>');
INSERT INTO staffel_private.refinery_schema_history VALUES (1, 'tables', '2027-01-09T12:52:18.585369215Z', '14319680531218570260');
INSERT INTO staffel_private.refinery_schema_history VALUES (2, 'json', '2027-01-09T12:52:18.585394604Z', '14374917534526342961');
INSERT INTO staffel_private.refinery_schema_history VALUES (3, 'views', '2027-01-09T12:52:18.585400359Z', '17799132273222411774');
INSERT INTO staffel_private.refinery_schema_history VALUES (4, 'reader', '2027-01-09T12:52:18.585405459Z', '4198345679613054699');
INSERT INTO staffel_private.refinery_schema_history VALUES (5, 'comments', '2027-01-09T12:52:18.585409155Z', '6834639879873217273');
INSERT INTO staffel_private.refinery_schema_history VALUES (6, 'small_values', '2027-01-09T12:52:18.585414648Z', '13338087075574700071');
INSERT INTO staffel_private.refinery_schema_history VALUES (7, 'subscription_keys', '2027-01-09T12:52:18.585418448Z', '7857083188301654266');
INSERT INTO staffel_private.refinery_schema_history VALUES (8, 'spaces', '2027-01-09T12:52:18.585421749Z', '3787759271587474123');
INSERT INTO staffel_private.refinery_schema_history VALUES (9, 'queues', '2027-01-09T12:52:18.585425683Z', '6074386517806135451');
INSERT INTO staffel_private.request VALUES ('01a2fa81-c77e-722a-84a0-8f2db8d573b7', NULL, '01a2fa81-c77e-722a-84a0-8f2db8d573b7', NULL, '2027-01-09 13:53:18.973259+00');
INSERT INTO staffel_private.request VALUES ('01a2fa81-c7aa-7043-84c6-3e2318ad3143', NULL, '01a2fa81-c7aa-7043-84c6-3e2318ad3143', NULL, '2027-01-09 13:53:18.988492+00');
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
INSERT INTO staffel_private.slice_entry VALUES (4940927497165658002, 131073, -3636559047661190560, '2027-01-09 12:52:18.973259+00', '1');
INSERT INTO staffel_private.slicing VALUES (1, 4940927497165658002, -3636559047661190560, 'all', NULL);
INSERT INTO staffel_private.worker VALUES ('01a2fa81-c662-756f-b952-206257a4d935', '2027-01-09 12:52:18.802089+00', '2027-01-09 12:52:18.802089+00', '2027-01-09 12:52:18.802089+00', '{"calls":0,"backlog":0,"trouble":null,"abstains":false,"claims":{},"health":{}}');
SELECT pg_catalog.setval('staffel_private.deployment_id_seq', 1, true);
SELECT pg_catalog.setval('staffel_private.message_position_seq', 1, false);
SELECT pg_catalog.setval('staffel_private.process_id_seq', 1, true);
SELECT pg_catalog.setval('staffel_private.queued_position', 131072, true);
SELECT pg_catalog.setval('staffel_private.route_serial', 1, false);
SELECT pg_catalog.setval('staffel_private.tuple_position', 1048576, false);
ALTER TABLE ONLY staffel_private.action
    ADD CONSTRAINT action_pkey PRIMARY KEY (id);
ALTER TABLE ONLY staffel_private.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (process_id, id);
ALTER TABLE ONLY staffel_private.business_key
    ADD CONSTRAINT business_key_pkey PRIMARY KEY (instance_id, name, value);
ALTER TABLE ONLY staffel_private.census
    ADD CONSTRAINT census_pkey PRIMARY KEY (worker_id, minute, process_id);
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
CREATE INDEX business_key_by_value ON staffel_private.business_key USING btree (value, instance_id);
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
