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
    CONSTRAINT outbox_kind_is_known CHECK ((kind = ANY (ARRAY['call'::text, 'timer'::text, 'answer'::text, 'failure'::text, 'route'::text, 'parcel'::text, 'arrival'::text, 'reply'::text, 'signal'::text])))
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0.01', vacuum_truncate='false');
CREATE VIEW staffel.poisoned AS
 SELECT o.parked_id AS id,
        CASE
            WHEN (o.kind <> 'route'::text) THEN (encode(substr(o.id, 1, 16), 'hex'::text))::uuid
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
INSERT INTO staffel_private.activity VALUES (1, 0, 'Caller', 'process', 1);
INSERT INTO staffel_private.activity VALUES (1, 1, 'sequence:8', 'sequence', 8);
INSERT INTO staffel_private.activity VALUES (1, 2, 'scope:11', 'scope', 11);
INSERT INTO staffel_private.activity VALUES (1, 3, 'sequence:11', 'sequence', 11);
INSERT INTO staffel_private.activity VALUES (1, 4, 'invoke:12', 'invoke', 12);
INSERT INTO staffel_private.activity VALUES (1, 5, 'scope:12', 'scope', 12);
INSERT INTO staffel_private.activity VALUES (1, 6, 'invoke:12', 'invoke', 12);
INSERT INTO staffel_private.activity VALUES (1, 7, 'invoke:12', 'invoke', 12);
INSERT INTO staffel_private.activity VALUES (1, 8, 'assign:12', 'assign', 12);
INSERT INTO staffel_private.activity VALUES (1, 9, 'scope:9', 'scope', 9);
INSERT INTO staffel_private.activity VALUES (1, 10, 'sequence:9', 'sequence', 9);
INSERT INTO staffel_private.activity VALUES (1, 11, 'invoke:10', 'invoke', 10);
INSERT INTO staffel_private.activity VALUES (1, 12, 'scope:10', 'scope', 10);
INSERT INTO staffel_private.activity VALUES (1, 13, 'invoke:10', 'invoke', 10);
INSERT INTO staffel_private.activity VALUES (1, 14, 'invoke:10', 'invoke', 10);
INSERT INTO staffel_private.activity VALUES (1, 15, 'assign:10', 'assign', 10);
INSERT INTO staffel_private.activity VALUES (1, 16, 'receive:9', 'receive', 9);
INSERT INTO staffel_private.census VALUES ('01a2f322-055b-7212-a959-c8ca192209cb', '2027-01-08 02:30:00+00', 1, 2, 0, 0, 0, 0);
INSERT INTO staffel_private.deployment OVERRIDING SYSTEM VALUE VALUES (1, 'caller', 1, '\x019aa663616c6c657291a46d61696e008100008091dc001392a875726e3a63726577a643616c6c6572a6702e6270656c989592a643616c6c65729301010092c0930961cd02e992c0930a6bcd03be92c0930b23cd051592c0930c6bcd05ea9494a2696e0081a556616c756581a7456c656d656e7492a875726e3a63726577a46974656dc094a36f75740081a556616c756581a7456c656d656e7492a875726e3a63726577a46974656dc094a4737465700181a556616c756581a7456c656d656e7492a875726e3a63726577a46974656dc094a4737465700381a556616c756581a7456c656d656e7492a875726e3a63726577a46974656dc09294a566726f6e740000c094a46372657700c092019cc0a4736f6170c2921e0092cd025800cc80c2c0c0c0c0c0909192c0009093c29090928080dc001195a643616c6c6572a770726f6365737301c0c295aa73657175656e63653a38a873657175656e636508c0c295a873636f70653a3131a573636f70650bc0c295ab73657175656e63653a3131a873657175656e63650bc0c295a9696e766f6b653a3132a6696e766f6b650cc0c295a873636f70653a3132a573636f70650cc0c295a9696e766f6b653a3132a6696e766f6b650cc0c295a9696e766f6b653a3132a6696e766f6b650cc0c295a961737369676e3a3132a661737369676e0cc0c295a773636f70653a39a573636f706509c0c295aa73657175656e63653a39a873657175656e636509c0c295a9696e766f6b653a3130a6696e766f6b650ac0c295a873636f70653a3130a573636f70650ac0c295a9696e766f6b653a3130a6696e766f6b650ac0c295a9696e766f6b653a3130a6696e766f6b650ac0c295a961737369676e3a3130a661737369676e0ac0c295a9726563656976653a39a77265636569766509c0c29494a643616c6c6572a2696ec00094a643616c6c6572a36f7574c00094a773636f70653a39a473746570c00194a873636f70653a3131a473746570c00391960000c39090900090dc00619100910191029103910491059106910791089109910a910b910c910d910e910f9110911191129113911491159116911791189119911a911b911c911d911e911f9120912191229123912491259126912791289129912a912b912c912d912e912f9130913191329133913491359136913791389139913a913b913c913d913e913f9140914191429143914491459146914791489149914a914b914c914d914e914f9150915191529153915491559156915791589159915a915b915c915d915e915f9160dc0061960000909090a646696e697368960002909090a646696e6973689600049100909081a6496e766f6b659297010281a85661726961626c650081a85661726961626c65019090c001960005909090a646696e6973689600069103909081a6496e766f6b659297010181a85661726961626c650381a85661726961626c65019090c003960005909090a646696e6973689600079103909081a6496e766f6b659297010381a85661726961626c6503a44e6f6e659090c00596c005909090a453746f70960005909090a6536574746c6596c005909090a453746f70960005909090a6536574746c6596000590909081aa456e74657253636f7065920104960008920003909081a641737369676e939194930c1acd059981aa45787072657373696f6e95930c20cd059f93ba737562737472696e672824696e2f633a6b65792c20322c2031299292a163a875726e3a6372657792a77374616666656cab75726e3a7374616666656ca658506174683191920000909081aa45787072657373696f6e9292030095930c47cd05c693ab24737465702f633a6b65799292a163a875726e3a6372657792a77374616666656cab75726e3a7374616666656ca658506174683191920300909094c2c2c2c2900b960002909090a950726f706167617465960002909090ae436f6d70656e736174654e65787496c002909090a453746f70960002909090a6536574746c6596000290909081aa436f6d70656e73617465930203c096c002909090a453746f70960002909090a6536574746c65960002909090a646696e697368960002909090ae436f6d70656e736174654e65787496c002909090a453746f70960002909090a6536574746c6596000290909081aa436f6d70656e73617465930403c096c002909090a453746f70960002909090a6536574746c65960002920003909081aa496e697469616c697365929194930b5ccd054e81aa45787072657373696f6e95930b5ccd054e93a324696e9292a163a875726e3a6372657792a77374616666656cab75726e3a7374616666656ca658506174683191920000909081a556616c756592920300c094c2c2c2c20c960002909090a646696e697368960002909090ae436f6d70656e736174654e65787496c002909090a453746f70960002909090a6536574746c6596000290909081aa436f6d70656e73617465930603c096c002909090a453746f70960002909090a6536574746c6596c002909090a453746f70960002909090a6536574746c6596000290909081aa456e74657253636f706592081b960009909090a646696e69736896000b9100909081a6496e766f6b659297010281a85661726961626c650081a85661726961626c65019090c02696000c909090a646696e69736896000d9102909081a6496e766f6b659297010181a85661726961626c650281a85661726961626c65019090c02896000c909090a646696e69736896000e9102909081a6496e766f6b659297010381a85661726961626c6502a44e6f6e659090c02a96c00c909090a453746f7096000c909090a6536574746c6596c00c909090a453746f7096000c909090a6536574746c6596000c90909081aa456e74657253636f7065920a2996000f920002909081a641737369676e939194930a1acd036d81aa45787072657373696f6e95930a20cd037393ba737562737472696e672824696e2f633a6b65792c20312c2031299292a163a875726e3a6372657792a77374616666656cab75726e3a7374616666656ca658506174683191920000909081aa45787072657373696f6e9292020095930a47cd039a93ab24737465702f633a6b65799292a163a875726e3a6372657792a77374616666656cab75726e3a7374616666656ca658506174683191920200909094c2c2c2c29030960009909090a950726f706167617465960009909090ae436f6d70656e736174654e65787496c009909090a453746f70960009909090a6536574746c6596000990909081aa436f6d70656e73617465930b01c096c009909090a453746f70960009909090a6536574746c65960009909090a646696e697368960009909090ae436f6d70656e736174654e65787496c009909090a453746f70960009909090a6536574746c6596000990909081aa436f6d70656e73617465930d01c096c009909090a453746f70960009909090a6536574746c65960009920002909081aa496e697469616c6973659291949309cc9acd032281aa45787072657373696f6e959309cc9acd032293a324696e9292a163a875726e3a6372657792a77374616666656cab75726e3a7374616666656ca658506174683191920000909081a556616c756592920200c094c2c2c2c231960009909090a646696e697368960009909090ae436f6d70656e736174654e65787496c009909090a453746f70960009909090a6536574746c6596000990909081aa436f6d70656e73617465930f01c096c009909090a453746f70960009909090a6536574746c6596c009909090a453746f70960009909090a6536574746c6596000990909081aa456e74657253636f706592114096001090909081a643686f6f736596c3c291929600000081a85661726961626c650090904a904cc096001090909081a552656b6579914b960000909090a950726f706167617465960000909090ae436f6d70656e736174654e65787496c000909090a453746f70960000909090a6536574746c6596000090909081aa436f6d70656e73617465931200c096c000909090a453746f70960000909090a6536574746c65960000909090a646696e697368960000909090ae436f6d70656e736174654e65787496c000909090a453746f70960000909090a6536574746c6596000090909081aa436f6d70656e73617465931400c096c000909090a453746f70960000909090a6536574746c6596c000909090a453746f70960000909090a6536574746c6596c000909090a74469736361726496c000909090a541646d697496c000909090a44c656e6496c000909090a85573654c6f616e73dc0017980500c0040708c081b3436f6d70656e736174696f6e48616e646c657293c29006980500c004090a0281a553636f70659590c2c0c092c3920092c290980200c0c00f100d81aa436f6d70656e73617465920ec2980200c0c01213c0ac4661756c7448616e646c6572980200c0c016171481aa436f6d70656e736174659215c2980200c0c0191ac0b25465726d696e6174696f6e48616e646c6572980200c0c01e1f1c81aa436f6d70656e73617465921dc2980200c0032122c081b3436f6d70656e736174696f6e48616e646c657293c29020980200c00323240081a553636f70659590c292031192c292051892c2920792c390980c00c0022c2dc081b3436f6d70656e736174696f6e48616e646c657293c2902b980c00c0022e2f2781a553636f70659590c2c0c092c3920992c290980900c0c034353281aa436f6d70656e736174659233c2980900c0c03738c0ac4661756c7448616e646c6572980900c0c03b3c3981aa436f6d70656e73617465923ac2980900c0c03e3fc0b25465726d696e6174696f6e48616e646c6572980900c0c043444181aa436f6d70656e736174659242c2980900c0014647c081b3436f6d70656e736174696f6e48616e646c657293c29045980900c00148492581a553636f70659590c2920c3692c2920e3d92c2921092c390980000c0c04f504d81aa436f6d70656e73617465924ec2980000c0c05253c0ac4661756c7448616e646c6572980000c0c056575481aa436f6d70656e736174659255c2980000c0c0595ac0b25465726d696e6174696f6e48616e646c6572980000c0005b5cc081a553636f70659590c292135192c2921558c094000102039092164b93808094010101015d5e5f60929492a875726e3a63726577a546726f6e74c09295a573746172749292a875726e3a63726577a44974656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a46974656dc09097a456315f31a57374617274a8446f63756d656e74909094c0a57374617274bc75726e3a637265773a46726f6e743a7374617274526573706f6e736590c095a372756e9292a875726e3a63726577a44974656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a46974656d9292a875726e3a63726577a44974656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a46974656d9097a456315f31a372756ea8446f63756d656e74909094c0a372756eba75726e3a637265773a46726f6e743a72756e526573706f6e736590c0929193da01083c3f786d6c2076657273696f6e3d22312e302220656e636f64696e673d225554462d38223f3e0a3c7773646c3a646566696e6974696f6e7320786d6c6e733a7773646c3d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f2220786d6c6e733a736f61703d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f736f61702f22207461726765744e616d6573706163653d2275726e3a63726577223e0a20203c696d706f727420786d6c6e733d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f22206e616d6573706163653d2275726e3a6372657722206c6f636174696f6e3d22da032c3f7773646c3d31222f3e0a20203c7773646c3a62696e64696e67206e616d653d2246726f6e745374616666656c42696e64696e672220786d6c6e733a7265663d2275726e3a637265772220747970653d227265663a46726f6e74223e0a202020203c736f61703a62696e64696e67207374796c653d22646f63756d656e7422207472616e73706f72743d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f736f61702f68747470222f3e0a202020203c7773646c3a6f7065726174696f6e206e616d653d227374617274223e0a2020202020203c736f61703a6f7065726174696f6e20736f6170416374696f6e3d227374617274222f3e0a2020202020203c7773646c3a696e7075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f7773646c3a696e7075743e0a202020203c2f7773646c3a6f7065726174696f6e3e0a202020203c7773646c3a6f7065726174696f6e206e616d653d2272756e223e0a2020202020203c736f61703a6f7065726174696f6e20736f6170416374696f6e3d2272756e222f3e0a2020202020203c7773646c3a696e7075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f7773646c3a696e7075743e0a2020202020203c7773646c3a6f75747075743e3c736f61703a626f6479207573653d226c69746572616c222f3e3c2f7773646c3a6f75747075743e0a202020203c2f7773646c3a6f7065726174696f6e3e0a20203c2f7773646c3a62696e64696e673e0a20203c7773646c3a7365727669636520786d6c6e733a7773646c3d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f22206e616d653d2246726f6e74223e0a202020203c7773646c3a706f7274206e616d653d2246726f6e74506f72742220786d6c6e733a7265663d2275726e3a63726577222062696e64696e673d227265663a46726f6e745374616666656c42696e64696e67223e0a2020202020203c736f61703a6164647265737320786d6c6e733a736f61703d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f736f61702f22206c6f636174696f6e3d22d93b222f3e0a202020203c2f7773646c3a706f72743e0a20203c2f7773646c3a736572766963653e0a3c2f7773646c3a646566696e6974696f6e733e0a9191da0ad83c3f786d6c2076657273696f6e3d22312e302220656e636f64696e673d225554462d38223f3e0a3c646566696e6974696f6e73207461726765744e616d6573706163653d2275726e3a637265772220786d6c6e733d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f2220786d6c6e733a633d2275726e3a63726577220a20202020202020202020202020786d6c6e733a706c6e6b3d22687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f706c6e6b747970652220786d6c6e733a74733d2275726e3a7374616666656c3a7473220a20202020202020202020202020786d6c6e733a736f61703d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f736f61702f2220786d6c6e733a7873643d22687474703a2f2f7777772e77332e6f72672f323030312f584d4c536368656d61223e0a20203c706c6e6b3a706172746e65724c696e6b54797065206e616d653d2246726f6e74696e67223e3c706c6e6b3a726f6c65206e616d653d2266726f6e742220706f7274547970653d22633a46726f6e74222f3e3c2f706c6e6b3a706172746e65724c696e6b547970653e0a20203c706c6e6b3a706172746e65724c696e6b54797065206e616d653d2243726577696e67223e3c706c6e6b3a726f6c65206e616d653d22637265772220706f7274547970653d22633a43726577222f3e3c2f706c6e6b3a706172746e65724c696e6b547970653e0a20203c74797065733e0a202020203c7873643a736368656d61207461726765744e616d6573706163653d2275726e3a637265772220656c656d656e74466f726d44656661756c743d227175616c6966696564223e0a2020202020203c7873643a656c656d656e74206e616d653d226974656d223e0a20202020202020203c7873643a636f6d706c6578547970653e0a202020202020202020203c7873643a73657175656e63653e3c7873643a656c656d656e74206e616d653d226b65792220747970653d227873643a737472696e67222f3e3c7873643a656c656d656e74206e616d653d2276616c75652220747970653d227873643a696e74222f3e3c2f7873643a73657175656e63653e0a20202020202020203c2f7873643a636f6d706c6578547970653e0a2020202020203c2f7873643a656c656d656e743e0a2020202020203c7873643a656c656d656e74206e616d653d2270726f626c656d2220747970653d227873643a737472696e67222f3e0a202020203c2f7873643a736368656d613e0a20203c2f74797065733e0a20203c6d657373616765206e616d653d224974656d223e3c70617274206e616d653d22626f64792220656c656d656e743d22633a6974656d222f3e3c2f6d6573736167653e0a20203c6d657373616765206e616d653d2250726f626c656d223e3c70617274206e616d653d22626f64792220656c656d656e743d22633a70726f626c656d222f3e3c2f6d6573736167653e0a20203c706f727454797065206e616d653d2246726f6e74223e0a202020203c6f7065726174696f6e206e616d653d227374617274223e3c696e707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d2272756e223e3c696e707574206d6573736167653d22633a4974656d222f3e3c6f7574707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a20203c2f706f7274547970653e0a20203c706f727454797065206e616d653d2243726577223e0a202020203c6f7065726174696f6e206e616d653d2274656c6c223e3c696e707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d2261736b223e0a2020202020203c696e707574206d6573736167653d22633a4974656d222f3e3c6f7574707574206d6573736167653d22633a4974656d222f3e3c6661756c74206e616d653d227265667573656422206d6573736167653d22633a50726f626c656d222f3e0a202020203c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d226d61796265223e3c696e707574206d6573736167653d22633a4974656d222f3e3c6f7574707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22696e73697374223e3c696e707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22616e6e6f756e6365223e3c696e707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d227368617265223e3c696e707574206d6573736167653d22633a4974656d222f3e3c6f7574707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22626964223e3c696e707574206d6573736167653d22633a4974656d222f3e3c6f7574707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a20203c2f706f7274547970653e0a20203c62696e64696e67206e616d653d22496e53706163652220747970653d22633a43726577223e0a202020203c736f61703a62696e64696e67207374796c653d22646f63756d656e7422207472616e73706f72743d2275726e3a7374616666656c3a7473222f3e0a202020203c6f7065726174696f6e206e616d653d2274656c6c223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d2274656c6c222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d2261736b223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d2261736b222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d226d61796265222074733a7061747465726e3d22696e2d6f7074696f6e616c2d6f7574223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d226d61796265222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22696e73697374222074733a7061747465726e3d22726f627573742d696e2d6f6e6c79223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d22696e73697374222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22616e6e6f756e6365222074733a7061747465726e3d226f6e652d746f2d6d616e79223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d22616e6e6f756e6365222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d227368617265222074733a7061747465726e3d227265706c6963617465642d776f726b6572223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d227368617265222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22626964222074733a7061747465726e3d22726571756573742d666f722d626964223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d22626964222f3e3c2f6f7065726174696f6e3e0a20203c2f62696e64696e673e0a20200a3c2f646566696e6974696f6e733e0a9492a875726e3a63726577a443726577b974733a2f2f6c6f63616c686f73742f6669656c642f437265779795a474656c6c9292a875726e3a63726577a44974656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a46974656dc09097a456315f31a474656c6ca8446f63756d656e74909094c0a474656c6cba75726e3a637265773a437265773a74656c6c526573706f6e736590c095a361736b9292a875726e3a63726577a44974656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a46974656d9292a875726e3a63726577a44974656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a46974656d919292a875726e3a63726577a7726566757365649292a875726e3a63726577a750726f626c656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a770726f626c656d97a456315f31a361736ba8446f63756d656e74909094c0a361736bb975726e3a637265773a437265773a61736b526573706f6e736591bf75726e3a637265773a437265773a61736b3a4661756c743a72656675736564c095a56d617962659292a875726e3a63726577a44974656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a46974656d9292a875726e3a63726577a44974656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a46974656d9097a456315f31a56d61796265a8446f63756d656e74909094c0a56d61796265bb75726e3a637265773a437265773a6d61796265526573706f6e736590ad496e4f7074696f6e616c4f757495a6696e736973749292a875726e3a63726577a44974656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a46974656dc09097a456315f31a6696e73697374a8446f63756d656e74909094c0a6696e73697374bc75726e3a637265773a437265773a696e73697374526573706f6e736590ac526f62757374496e4f6e6c7995a8616e6e6f756e63659292a875726e3a63726577a44974656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a46974656dc09097a456315f31a8616e6e6f756e6365a8446f63756d656e74909094c0a8616e6e6f756e6365be75726e3a637265773a437265773a616e6e6f756e6365526573706f6e736590a94f6e65546f4d616e7995a573686172659292a875726e3a63726577a44974656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a46974656d9292a875726e3a63726577a44974656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a46974656d9097a456315f31a57368617265a8446f63756d656e74909094c0a57368617265bb75726e3a637265773a437265773a7368617265526573706f6e736590b05265706c696361746564576f726b657295a36269649292a875726e3a63726577a44974656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a46974656d9292a875726e3a63726577a44974656d9192a4626f647981a7456c656d656e7492a875726e3a63726577a46974656d9097a456315f31a3626964a8446f63756d656e74909094c0a3626964b975726e3a637265773a437265773a626964526573706f6e736590ad52657175657374466f72426964909482a46974656d81a875726e3a637265779281a7436f6d706c657800c2a770726f626c656d81a875726e3a637265779281a653696d706c65a6737472696e67c2809198c090c2c0c2929592a875726e3a63726577a36b6579a36b65799281a653696d706c65a6737472696e67c2c2c29592a875726e3a63726577a576616c7565a576616c75659281a653696d706c65a3696e74c2c2c2c29193010181a853657175656e63659293010181a54669656c640093010181a54669656c6401809193a9637265772e7773646cda02b73c7873643a736368656d6120786d6c6e733d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f2220786d6c6e733a633d2275726e3a637265772220786d6c6e733a706c6e6b3d22687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f706c6e6b747970652220786d6c6e733a74733d2275726e3a7374616666656c3a74732220786d6c6e733a736f61703d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f736f61702f2220786d6c6e733a7873643d22687474703a2f2f7777772e77332e6f72672f323030312f584d4c536368656d6122207461726765744e616d6573706163653d2275726e3a637265772220656c656d656e74466f726d44656661756c743d227175616c6966696564223e3c696d706f727420786d6c6e733d22687474703a2f2f7777772e77332e6f72672f323030312f584d4c536368656d6122206e616d6573706163653d22687474703a2f2f7777772e77332e6f72672f584d4c2f313939382f6e616d657370616365222f3e3c7873643a656c656d656e74206e616d653d226974656d223e0a20202020202020203c7873643a636f6d706c6578547970653e0a202020202020202020203c7873643a73657175656e63653e3c7873643a656c656d656e74206e616d653d226b65792220747970653d227873643a737472696e67222f3e3c7873643a656c656d656e74206e616d653d2276616c75652220747970653d227873643a696e74222f3e3c2f7873643a73657175656e63653e0a20202020202020203c2f7873643a636f6d706c6578547970653e0a2020202020203c2f7873643a656c656d656e743e3c7873643a656c656d656e74206e616d653d2270726f626c656d2220747970653d227873643a737472696e67222f3e3c2f7873643a736368656d613ec291b974733a2f2f6c6f63616c686f73742f6669656c642f43726577', '\x0182a9637265772e7773646cc50b3c3c646566696e6974696f6e73207461726765744e616d6573706163653d2275726e3a637265772220786d6c6e733d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f2220786d6c6e733a633d2275726e3a63726577220a20202020202020202020202020786d6c6e733a706c6e6b3d22687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f706c6e6b747970652220786d6c6e733a74733d2275726e3a7374616666656c3a7473220a20202020202020202020202020786d6c6e733a736f61703d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f736f61702f2220786d6c6e733a7873643d22687474703a2f2f7777772e77332e6f72672f323030312f584d4c536368656d61223e0a20203c706c6e6b3a706172746e65724c696e6b54797065206e616d653d2246726f6e74696e67223e3c706c6e6b3a726f6c65206e616d653d2266726f6e742220706f7274547970653d22633a46726f6e74222f3e3c2f706c6e6b3a706172746e65724c696e6b547970653e0a20203c706c6e6b3a706172746e65724c696e6b54797065206e616d653d2243726577696e67223e3c706c6e6b3a726f6c65206e616d653d22637265772220706f7274547970653d22633a43726577222f3e3c2f706c6e6b3a706172746e65724c696e6b547970653e0a20203c74797065733e0a202020203c7873643a736368656d61207461726765744e616d6573706163653d2275726e3a637265772220656c656d656e74466f726d44656661756c743d227175616c6966696564223e0a2020202020203c7873643a656c656d656e74206e616d653d226974656d223e0a20202020202020203c7873643a636f6d706c6578547970653e0a202020202020202020203c7873643a73657175656e63653e3c7873643a656c656d656e74206e616d653d226b65792220747970653d227873643a737472696e67222f3e3c7873643a656c656d656e74206e616d653d2276616c75652220747970653d227873643a696e74222f3e3c2f7873643a73657175656e63653e0a20202020202020203c2f7873643a636f6d706c6578547970653e0a2020202020203c2f7873643a656c656d656e743e0a2020202020203c7873643a656c656d656e74206e616d653d2270726f626c656d2220747970653d227873643a737472696e67222f3e0a202020203c2f7873643a736368656d613e0a20203c2f74797065733e0a20203c6d657373616765206e616d653d224974656d223e3c70617274206e616d653d22626f64792220656c656d656e743d22633a6974656d222f3e3c2f6d6573736167653e0a20203c6d657373616765206e616d653d2250726f626c656d223e3c70617274206e616d653d22626f64792220656c656d656e743d22633a70726f626c656d222f3e3c2f6d6573736167653e0a20203c706f727454797065206e616d653d2246726f6e74223e0a202020203c6f7065726174696f6e206e616d653d227374617274223e3c696e707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d2272756e223e3c696e707574206d6573736167653d22633a4974656d222f3e3c6f7574707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a20203c2f706f7274547970653e0a20203c706f727454797065206e616d653d2243726577223e0a202020203c6f7065726174696f6e206e616d653d2274656c6c223e3c696e707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d2261736b223e0a2020202020203c696e707574206d6573736167653d22633a4974656d222f3e3c6f7574707574206d6573736167653d22633a4974656d222f3e3c6661756c74206e616d653d227265667573656422206d6573736167653d22633a50726f626c656d222f3e0a202020203c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d226d61796265223e3c696e707574206d6573736167653d22633a4974656d222f3e3c6f7574707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22696e73697374223e3c696e707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22616e6e6f756e6365223e3c696e707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d227368617265223e3c696e707574206d6573736167653d22633a4974656d222f3e3c6f7574707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22626964223e3c696e707574206d6573736167653d22633a4974656d222f3e3c6f7574707574206d6573736167653d22633a4974656d222f3e3c2f6f7065726174696f6e3e0a20203c2f706f7274547970653e0a20203c62696e64696e67206e616d653d22496e53706163652220747970653d22633a43726577223e0a202020203c736f61703a62696e64696e67207374796c653d22646f63756d656e7422207472616e73706f72743d2275726e3a7374616666656c3a7473222f3e0a202020203c6f7065726174696f6e206e616d653d2274656c6c223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d2274656c6c222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d2261736b223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d2261736b222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d226d61796265222074733a7061747465726e3d22696e2d6f7074696f6e616c2d6f7574223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d226d61796265222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22696e73697374222074733a7061747465726e3d22726f627573742d696e2d6f6e6c79223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d22696e73697374222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22616e6e6f756e6365222074733a7061747465726e3d226f6e652d746f2d6d616e79223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d22616e6e6f756e6365222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d227368617265222074733a7061747465726e3d227265706c6963617465642d776f726b6572223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d227368617265222f3e3c2f6f7065726174696f6e3e0a202020203c6f7065726174696f6e206e616d653d22626964222074733a7061747465726e3d22726571756573742d666f722d626964223e3c736f61703a6f7065726174696f6e20736f6170416374696f6e3d22626964222f3e3c2f6f7065726174696f6e3e0a20203c2f62696e64696e673e0a20203c73657276696365206e616d653d2243726577223e0a202020203c706f7274206e616d653d22496e5370616365222062696e64696e673d22633a496e5370616365223e3c736f61703a61646472657373206c6f636174696f6e3d2274733a2f2f6c6f63616c686f73742f6669656c642f43726577222f3e3c2f706f72743e0a20203c2f736572766963653e0a3c2f646566696e6974696f6e733e0aa6702e6270656cc5076e3c70726f63657373206e616d653d2243616c6c657222207461726765744e616d6573706163653d2275726e3a637265772220786d6c6e733a633d2275726e3a637265772220786d6c6e733a7374616666656c3d2275726e3a7374616666656c220a2020202020202020202020202020202020202020786d6c6e733d22687474703a2f2f646f63732e6f617369732d6f70656e2e6f72672f77736270656c2f322e302f70726f636573732f65786563757461626c65223e0a202020202020202020202020203c696d706f727420696d706f7274547970653d22687474703a2f2f736368656d61732e786d6c736f61702e6f72672f7773646c2f22206e616d6573706163653d2275726e3a6372657722206c6f636174696f6e3d22637265772e7773646c222f3e0a202020202020202020202020203c706172746e65724c696e6b733e3c706172746e65724c696e6b206e616d653d2266726f6e742220706172746e65724c696e6b547970653d22633a46726f6e74696e6722206d79526f6c653d2266726f6e74222f3e3c706172746e65724c696e6b206e616d653d22637265772220706172746e65724c696e6b547970653d22633a43726577696e672220706172746e6572526f6c653d2263726577222f3e3c2f706172746e65724c696e6b733e0a202020202020202020202020203c7661726961626c65733e0a2020202020202020202020202020203c7661726961626c65206e616d653d22696e2220656c656d656e743d22633a6974656d222f3e3c7661726961626c65206e616d653d226f75742220656c656d656e743d22633a6974656d222f3e0a202020202020202020202020203c2f7661726961626c65733e0a202020202020202020202020203c73657175656e63653e0a202020202020202020202020203c7265636569766520706172746e65724c696e6b3d2266726f6e7422206f7065726174696f6e3d22737461727422207661726961626c653d22696e2220637265617465496e7374616e63653d22796573222f3e3c73636f70653e3c7661726961626c65733e3c7661726961626c65206e616d653d22737465702220656c656d656e743d22633a6974656d223e3c66726f6d3e24696e3c2f66726f6d3e3c2f7661726961626c653e3c2f7661726961626c65733e3c73657175656e63653e0a20202020202020202020202020202020203c61737369676e3e3c636f70793e3c66726f6d3e737562737472696e672824696e2f633a6b65792c20312c2031293c2f66726f6d3e3c746f3e24737465702f633a6b65793c2f746f3e3c2f636f70793e3c2f61737369676e3e3c696e766f6b6520706172746e65724c696e6b3d226372657722206f7065726174696f6e3d2261736b2220696e7075745661726961626c653d227374657022206f75747075745661726961626c653d226f7574223e3c636f6d70656e736174696f6e48616e646c65723e3c696e766f6b6520706172746e65724c696e6b3d226372657722206f7065726174696f6e3d22696e736973742220696e7075745661726961626c653d227374657022203e3c2f696e766f6b653e3c2f636f6d70656e736174696f6e48616e646c65723e3c2f696e766f6b653e3c696e766f6b6520706172746e65724c696e6b3d226372657722206f7065726174696f6e3d226d617962652220696e7075745661726961626c653d22696e22206f75747075745661726961626c653d226f7574223e3c2f696e766f6b653e0a2020202020202020202020202020203c2f73657175656e63653e3c2f73636f70653e3c73636f70653e3c7661726961626c65733e3c7661726961626c65206e616d653d22737465702220656c656d656e743d22633a6974656d223e3c66726f6d3e24696e3c2f66726f6d3e3c2f7661726961626c653e3c2f7661726961626c65733e3c73657175656e63653e0a20202020202020202020202020202020203c61737369676e3e3c636f70793e3c66726f6d3e737562737472696e672824696e2f633a6b65792c20322c2031293c2f66726f6d3e3c746f3e24737465702f633a6b65793c2f746f3e3c2f636f70793e3c2f61737369676e3e3c696e766f6b6520706172746e65724c696e6b3d226372657722206f7065726174696f6e3d2261736b2220696e7075745661726961626c653d227374657022206f75747075745661726961626c653d226f7574223e3c636f6d70656e736174696f6e48616e646c65723e3c696e766f6b6520706172746e65724c696e6b3d226372657722206f7065726174696f6e3d22696e736973742220696e7075745661726961626c653d227374657022203e3c2f696e766f6b653e3c2f636f6d70656e736174696f6e48616e646c65723e3c2f696e766f6b653e3c696e766f6b6520706172746e65724c696e6b3d226372657722206f7065726174696f6e3d226d617962652220696e7075745661726961626c653d22696e22206f75747075745661726961626c653d226f7574223e3c2f696e766f6b653e0a2020202020202020202020202020203c2f73657175656e63653e3c2f73636f70653e0a20202020202020202020203c2f73657175656e63653e0a20202020202020202020203c2f70726f636573733e', '2027-01-08 02:30:23.054614+00', 'active', '{Front}', NULL, NULL, '{}', '{}');
INSERT INTO staffel_private.domain VALUES (true, 'main', '8fd09856-8760-4232-9270-ef7b2e45b2d2', '6ae803ee3ff244c2b83b1deb25ef3aac5034bb03eb334417b929de14fe8df60a', '\x89d6d9194d12dbc4f23645ccd895d71cbb4696c6d367df90ce852314dacc65d1', NULL, 1);
INSERT INTO staffel_private.hand VALUES ('01a2f322-055b-7212-a959-c8ca192209cb', '2027-01-08 02:30:23.492864+00', '{}');
INSERT INTO staffel_private.history VALUES ('01a2f322-06af-758b-80eb-59076bc42b9c', 0, '2027-01-08 02:30:23.151233+00', '[[0,"started",null],[16,"completed",null],[15,"completed",null],[13,"started",null]]');
INSERT INTO staffel_private.history VALUES ('01a2f322-06af-758b-80eb-59076bc42b9c', 4, '2027-01-08 02:30:23.256369+00', '[[13,"completed",null],[11,"started",null]]');
INSERT INTO staffel_private.history VALUES ('01a2f322-0737-75a0-8f35-49474bd4bccd', 0, '2027-01-08 02:30:23.287738+00', '[[0,"started",null],[16,"completed",null],[15,"completed",null],[13,"started",null]]');
INSERT INTO staffel_private.history VALUES ('01a2f322-0737-75a0-8f35-49474bd4bccd', 4, '2027-01-08 02:30:23.306591+00', '[[0,"follows","01a2f322-06af-758b-80eb-59076bc42b9c"]]');
INSERT INTO staffel_private.history VALUES ('01a2f322-0737-75a0-8f35-49474bd4bccd', 5, '2027-01-08 02:30:23.354312+00', '[[13,"completed",null],[11,"started",null]]');
INSERT INTO staffel_private.history VALUES ('01a2f322-0737-75a0-8f35-49474bd4bccd', 7, '2027-01-08 02:30:23.385252+00', '[[11,"completed",null],[8,"completed",null],[6,"started",null]]');
INSERT INTO staffel_private.history VALUES ('01a2f322-0737-75a0-8f35-49474bd4bccd', 10, '2027-01-08 02:30:23.430993+00', '[[6,"completed",null],[4,"started",null]]');
INSERT INTO staffel_private.history VALUES ('01a2f322-0737-75a0-8f35-49474bd4bccd', 12, '2027-01-08 02:30:23.452358+00', '[[4,"completed",null]]');
INSERT INTO staffel_private.history VALUES ('01a2f322-06af-758b-80eb-59076bc42b9c', 6, '2027-01-08 02:30:23.459722+00', '[[11,"completed",null],[8,"completed",null],[6,"started",null]]');
INSERT INTO staffel_private.instance VALUES ('01a2f322-06af-758b-80eb-59076bc42b9c', '2027-01-08 02:30:23.151233+00', NULL, 9, 1, 'running', NULL, NULL, '\x0193929e04980700c08001909200c28090c0c090008002909090c09593909106c08106a74772616e746564909091c41001a2f322073775a08f3549474bd4bccd85009816c0a752756e6e696e679103c09081a553636f70659e910080908080c0c0c08101940110c005c080c2c090c0019811c0a752756e6e696e6790c09081a553636f70659e910280908080c0c0c08102940209c003c080c2c090c002980ac0a752756e6e696e6790c09081a553636f70659e9080908080c0c0c080c080c2c090c003980800a752756e6e696e679104c09081a553636f70659e910380908080c0c0c080c080c2c090c004980103a752756e6e696e6790c091940604cf000001a2f32207e3a443616c6c81a553636f70659e9080908080c0c0c080c080c2c090c0c0c0', '[[6,"call",1799375423459]]', '{-1}', '00<item xmlns="urn:crew"><key>xa</key><value>0</value></item>12<item xmlns="urn:crew"><key>x</key><value>0</value></item>33<item xmlns="urn:crew"><key>a</key><value>0</value></item>', false);
INSERT INTO staffel_private.instance VALUES ('01a2f322-0737-75a0-8f35-49474bd4bccd', '2027-01-08 02:30:23.287738+00', NULL, 13, 1, 'running', NULL, NULL, '\x0193929e04980b00c08001909200c28090c0c090008004909090c095939193c41001a2f32206af758b80eb59076bc42b9c00c090c0809091c41001a2f32206af758b80eb59076bc42b9c9085009816c0a752756e6e696e6790c091940b00cf000001a2f32207dca74c65616465727381a553636f70659e910080908080c0c0c08201940110c00503940307c00ac080c2c090c0019811c0a752756e6e696e6790c09081a553636f70659e910280908080c0c0c08102940209c003c080c2c090c002980ac0a752756e6e696e6790c09081a553636f70659e9080908080c0c0c080c080c2c090c0039808c0a752756e6e696e6790c09081a553636f70659e910380908080c0c0c08104940400c008c080c2c090c0049801c0a752756e6e696e6790c09081a553636f70659e9080908080c0c0c080c080c2c090c0c0c0', '[[0,"instance",1799375423452]]', '{0}', '00<item xmlns="urn:crew"><key>xb</key><value>0</value></item>12<item xmlns="urn:crew"><key>x</key><value>0</value></item>33<item xmlns="urn:crew"><key>b</key><value>0</value></item>', false);
INSERT INTO staffel_private.outbox VALUES ('\x01a2f32206af758b80eb59076bc42b9c0000000000000006', 4, '2027-01-09 02:30:23.482342+00', '2027-01-09 02:30:23.482342+00', 1, 6, 1, 0, 0, 'call', NULL, '\x019701c0c2919192a4626f6479d93a3c6974656d20786d6c6e733d2275726e3a63726577223e3c6b65793e613c2f6b65793e3c76616c75653e303c2f76616c75653e3c2f6974656d3ec0c095bb323032372d30312d30385430323a33303a32332e3438323334325a91a090c0c2', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO staffel_private.process OVERRIDING SYSTEM VALUE VALUES (1, 1, 0, 'Caller');
INSERT INTO staffel_private.refinery_schema_history VALUES (1, 'tables', '2027-01-08T02:30:22.758369712Z', '14319680531218570260');
INSERT INTO staffel_private.refinery_schema_history VALUES (2, 'json', '2027-01-08T02:30:22.758389551Z', '14374917534526342961');
INSERT INTO staffel_private.refinery_schema_history VALUES (3, 'views', '2027-01-08T02:30:22.758393999Z', '17799132273222411774');
INSERT INTO staffel_private.refinery_schema_history VALUES (4, 'reader', '2027-01-08T02:30:22.75839769Z', '4198345679613054699');
INSERT INTO staffel_private.refinery_schema_history VALUES (5, 'comments', '2027-01-08T02:30:22.75840055Z', '6834639879873217273');
INSERT INTO staffel_private.refinery_schema_history VALUES (6, 'small_values', '2027-01-08T02:30:22.758404658Z', '13338087075574700071');
INSERT INTO staffel_private.refinery_schema_history VALUES (7, 'subscription_keys', '2027-01-08T02:30:22.758407359Z', '7857083188301654266');
INSERT INTO staffel_private.refinery_schema_history VALUES (8, 'spaces', '2027-01-08T02:30:22.75840985Z', '3787759271587474123');
INSERT INTO staffel_private.request VALUES ('01a2f322-06a4-77c2-a7fa-dbb8f7c9953b', NULL, NULL, NULL, '2027-01-08 03:31:23.13764+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-06ac-7514-a470-185b2bfd7554', NULL, '01a2f322-06af-758b-80eb-59076bc42b9c', NULL, '2027-01-08 03:31:23.151233+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-06f9-70e5-b9a7-1bb52f33b191', NULL, NULL, NULL, '2027-01-08 03:31:23.22421+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-0704-73fc-95a1-963a23b0fb68', NULL, NULL, NULL, '2027-01-08 03:31:23.232894+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-0710-73df-a4db-a83d1f0b1563', NULL, NULL, NULL, '2027-01-08 03:31:23.239962+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-0734-705d-b4c2-986e98ca3711', NULL, NULL, NULL, '2027-01-08 03:31:23.283629+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-0737-75a0-8f35-4946edf86a5a', NULL, '01a2f322-0737-75a0-8f35-49474bd4bccd', NULL, '2027-01-08 03:31:23.287738+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-076a-777c-8715-7da777bcc05c', NULL, NULL, NULL, '2027-01-08 03:31:23.336715+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-0772-7710-9918-016183fb5faf', NULL, NULL, NULL, '2027-01-08 03:31:23.345465+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-0776-76a9-a41d-c1d42267c9bd', NULL, NULL, NULL, '2027-01-08 03:31:23.348727+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-078c-70cc-9574-5f2db5d1fbf7', NULL, NULL, NULL, '2027-01-08 03:31:23.37121+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-0790-75df-9130-c521a391a137', NULL, NULL, NULL, '2027-01-08 03:31:23.375897+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-0794-766d-b25a-71a9ddb041d5', NULL, NULL, NULL, '2027-01-08 03:31:23.378366+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-07bb-74f6-a0b7-9028faad47e5', NULL, NULL, NULL, '2027-01-08 03:31:23.418758+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-07bf-70f9-873b-5bdd4d858307', NULL, NULL, NULL, '2027-01-08 03:31:23.422629+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-07c2-721e-bb6e-ada8ef8305d8', NULL, NULL, NULL, '2027-01-08 03:31:23.424752+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-07d0-712a-a227-20223dc97769', NULL, NULL, NULL, '2027-01-08 03:31:23.439811+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-07d4-7300-99cd-cf55dfccc6e5', NULL, NULL, NULL, '2027-01-08 03:31:23.443405+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-07d7-7114-981f-7bd128611f16', NULL, NULL, NULL, '2027-01-08 03:31:23.445457+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-07da-763f-9539-342df5ed2458', NULL, NULL, NULL, '2027-01-08 03:31:23.449293+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-07de-775a-8c80-e66b6601dc50', NULL, NULL, NULL, '2027-01-08 03:31:23.452358+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-0817-77e0-8163-e13f1ee8375e', NULL, NULL, NULL, '2027-01-08 03:31:23.51126+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-081a-70d6-b907-81dc38fd64cf', NULL, NULL, NULL, '2027-01-08 03:31:23.514632+00');
INSERT INTO staffel_private.request VALUES ('01a2f322-081f-7768-894d-79bdb8029441', NULL, NULL, NULL, '2027-01-08 03:31:23.518568+00');
INSERT INTO staffel_private.service VALUES ('Front', 1);
INSERT INTO staffel_private.shape VALUES (1, 'element {urn:crew}item', '{"complex": 0}');
INSERT INTO staffel_private.shape VALUES (1, 'element {urn:crew}problem', '{"scalar": "string"}');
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
INSERT INTO staffel_private.shape VALUES (1, 'complex 0', '{"text": {}, "is_bare": false, "children": {"key": {"key": "key", "shape": {"scalar": "string"}, "repeatable": false}, "value": {"key": "value", "shape": {"max": 2147483647, "min": -2147483648, "scalar": "integer"}, "repeatable": false}, "{urn:crew}key": {"key": "key", "shape": {"scalar": "string"}, "repeatable": false}, "{urn:crew}value": {"key": "value", "shape": {"max": 2147483647, "min": -2147483648, "scalar": "integer"}, "repeatable": false}}, "attributes": {}, "empty_arrays": null, "attribute_locals": []}');
INSERT INTO staffel_private.slot VALUES (1, 0, 'Caller', 'in', NULL, NULL);
INSERT INTO staffel_private.slot VALUES (1, 1, 'Caller', 'out', NULL, NULL);
INSERT INTO staffel_private.slot VALUES (1, 2, 'scope:9', 'step', NULL, NULL);
INSERT INTO staffel_private.slot VALUES (1, 3, 'scope:11', 'step', NULL, NULL);
INSERT INTO staffel_private.space VALUES ('field', '[]');
INSERT INTO staffel_private.space VALUES ('s', '[["job",2,null]]');
INSERT INTO staffel_private.tuple VALUES ('field/engine', 3145729, '{-4288723531696659459,-4832127610824710572,-5734706338926694231,7564991304485790576,NULL}', '["provider","Crew","bank",{"json":{"space":"field","service":"Crew","name":"bank","online":true,"cost":0.0,"latency_ms":null,"load":0,"conflicts":[{"operations":["ask","ask"],"key":"*:key"},{"operations":["ask","insist"],"key":"*:key"}]}}]', '2027-01-08 02:30:23.137487+00', NULL, NULL, 0, NULL, NULL);
INSERT INTO staffel_private.tuple VALUES ('field/engine', 7340036, '{-7083284808753084730,-5923704481799596831,-1200693344617071580,-6937962457941725824,6589042686119548535,4176251381961510014,-3113886236046867044}', '["touch","Crew","x","ask","01a2f322-06af-758b-80eb-59076bc42b9c","1799375423205"]', '2027-01-08 02:30:23.204823+00', NULL, NULL, 0, '01a2f322-06af-758b-80eb-59076bc42b9c', -1);
INSERT INTO staffel_private.tuple VALUES ('field/engine', 19922948, '{-7083284808753084730,-5923704481799596831,-1200693344617071580,-6937962457941725824,6589042686119548535,2351241352296352988,-4918264815267755734}', '["touch","Crew","x","ask","01a2f322-0737-75a0-8f35-49474bd4bccd","1799375423319"]', '2027-01-08 02:30:23.318842+00', NULL, NULL, 0, '01a2f322-0737-75a0-8f35-49474bd4bccd', -1);
INSERT INTO staffel_private.tuple VALUES ('field/engine', 36700164, '{-7083284808753084730,-5923704481799596831,-1200693344617071580,-795689685310738310,6589042686119548535,2351241352296352988,3114596964369319691}', '["touch","Crew","b","ask","01a2f322-0737-75a0-8f35-49474bd4bccd","1799375423402"]', '2027-01-08 02:30:23.402825+00', NULL, NULL, 0, '01a2f322-0737-75a0-8f35-49474bd4bccd', -1);
INSERT INTO staffel_private.tuple VALUES ('field/engine', 52428803, '{-7083284808753084730,-2228459239860818359,-1200693344617071580,-8487695987540545303,6589042686119548535,4176251381961510014,3724391132094782335}', '["latch","Crew","a","ask","01a2f322-06af-758b-80eb-59076bc42b9c","1799375423482"]', '2027-01-08 02:30:23.482165+00', NULL, NULL, 0, '01a2f322-06af-758b-80eb-59076bc42b9c', 6);
INSERT INTO staffel_private.tuple VALUES ('field/engine', 52428804, '{-7083284808753084730,-5923704481799596831,-1200693344617071580,-8487695987540545303,6589042686119548535,4176251381961510014,3724391132094782335}', '["touch","Crew","a","ask","01a2f322-06af-758b-80eb-59076bc42b9c","1799375423482"]', '2027-01-08 02:30:23.482165+00', NULL, NULL, 0, '01a2f322-06af-758b-80eb-59076bc42b9c', -1);
INSERT INTO staffel_private.tuple VALUES ('field', 52428805, '{7243020120089693808,2656257569947948773,6641339469456331767,8874920857419142499,-3592932656371420477,-4576377914231020395,-2523502608830935137,-2722907452827166874,NULL}', '["request","Crew","","ask","01a2f322-06af-758b-80eb-59076bc42b9c-6","staffel","in-out",{"xml":"<soapenv:Envelope xmlns:soapenv=\"http://schemas.xmlsoap.org/soap/envelope/\"><soapenv:Body><item xmlns=\"urn:crew\"><key>a</key><value>0</value></item></soapenv:Body></soapenv:Envelope>"}]', '2027-01-08 02:30:23.482165+00', NULL, NULL, 0, '01a2f322-06af-758b-80eb-59076bc42b9c', 6);
INSERT INTO staffel_private.tuple VALUES ('s', 53477378, '{-5218071212279945221,-8020344063709240051,7341290924314235803,NULL}', '["job",2,{"json":[true]}]', '2027-01-08 02:30:23.51111+00', NULL, NULL, 0, NULL, NULL);
INSERT INTO staffel_private.tuple VALUES ('s', 53477377, '{-5218071212279945221,-8020344063709240051,-1033488293092625631,NULL}', '["job",1,{"xml":"<a/>"}]', '2027-01-08 02:30:23.51111+00', '01a2f322-081e-74d5-a435-0d2b641f39a3', '2027-01-08 02:30:25.518568+00', 1, NULL, NULL);
INSERT INTO staffel_private.worker VALUES ('01a2f322-055b-7212-a959-c8ca192209cb', '2027-01-08 02:30:22.967847+00', '2027-01-08 02:30:22.967847+00', '2027-01-08 02:30:22.967847+00', '{"calls":0,"backlog":0,"trouble":null,"abstains":false,"claims":{},"health":{}}');
SELECT pg_catalog.setval('staffel_private.deployment_id_seq', 1, true);
SELECT pg_catalog.setval('staffel_private.message_position_seq', 1, false);
SELECT pg_catalog.setval('staffel_private.process_id_seq', 1, true);
SELECT pg_catalog.setval('staffel_private.route_serial', 1, false);
SELECT pg_catalog.setval('staffel_private.tuple_position', 56623104, true);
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
ALTER TABLE ONLY staffel_private.refinery_schema_history
    ADD CONSTRAINT refinery_schema_history_pkey PRIMARY KEY (version);
ALTER TABLE ONLY staffel_private.request
    ADD CONSTRAINT request_pkey PRIMARY KEY (id);
ALTER TABLE ONLY staffel_private.service
    ADD CONSTRAINT service_pkey PRIMARY KEY (name);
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
CREATE INDEX outbox_parcels ON staffel_private.outbox USING btree (domain) WHERE (kind = 'parcel'::text);
CREATE UNIQUE INDEX outbox_parked ON staffel_private.outbox USING btree (parked_id) WHERE (parked_id IS NOT NULL);
CREATE INDEX outbox_paused ON staffel_private.outbox USING btree (process_id, id) WHERE (held = 'paused'::text);
CREATE INDEX page_by_waits ON staffel_private.page USING btree (process_id, waits, instance_id) WHERE (waits IS NOT NULL);
CREATE INDEX request_by_instance ON staffel_private.request USING btree (instance_id) WHERE (expires_at IS NULL);
CREATE INDEX request_expiring ON staffel_private.request USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX shape_by_name ON staffel_private.shape USING btree (deployment_id, hashtext(name));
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
ALTER TABLE ONLY staffel_private.process
    ADD CONSTRAINT process_deployment_id_fkey FOREIGN KEY (deployment_id) REFERENCES staffel_private.deployment(id);
ALTER TABLE ONLY staffel_private.service
    ADD CONSTRAINT service_deployment_id_fkey FOREIGN KEY (deployment_id) REFERENCES staffel_private.deployment(id);
ALTER TABLE ONLY staffel_private.shape
    ADD CONSTRAINT shape_deployment_id_fkey FOREIGN KEY (deployment_id) REFERENCES staffel_private.deployment(id);
ALTER TABLE ONLY staffel_private.slot
    ADD CONSTRAINT slot_process_id_fkey FOREIGN KEY (process_id) REFERENCES staffel_private.process(id);
