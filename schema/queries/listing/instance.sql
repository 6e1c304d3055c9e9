SELECT jsonb_build_object(
    'variables', ARRAY(
        SELECT jsonb_build_object(
            'scope', s.scope, 'scope_instance', v.frame::text, 'name', s.variable, 'part', s.part, 'value', v.value)
        FROM stored_value v JOIN slot s ON s.id = v.slot AND s.process_id = v.process_id
        WHERE v.instance_id = $1 ORDER BY v.frame, v.slot),
    'tokens', ARRAY(SELECT to_jsonb(t) FROM staffel.tokens t WHERE instance_id = $1 ORDER BY since, line),
    'history', ARRAY(SELECT to_jsonb(h) FROM staffel.history h WHERE instance_id = $1 ORDER BY clock))
