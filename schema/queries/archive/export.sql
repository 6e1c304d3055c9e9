SELECT n.clock,
       to_jsonb(i) || jsonb_build_object('parked', 0, 'keys', ARRAY(
           SELECT jsonb_build_object('name', name, 'value', value) FROM business_key
           WHERE instance_id = n.id ORDER BY name, value)),
       array_to_json(ARRAY(
           SELECT json_build_object(
               'scope', s.scope, 'scope_instance', v.frame::text, 'name', s.variable, 'part', s.part, 'value', v.value)
           FROM stored_value v JOIN slot s ON s.id = v.slot AND s.process_id = v.process_id
           WHERE v.instance_id = n.id ORDER BY v.frame, v.slot)),
       array_to_json(ARRAY(
           SELECT h FROM (
               SELECT domain, clock, activity, kind, line, event, detail, at FROM staffel.history
               WHERE instance_id = n.id ORDER BY clock) h)),
       ARRAY(SELECT reply FROM request WHERE instance_id = n.id AND expires_at IS NULL AND reply IS NOT NULL ORDER BY id)
FROM instance n
JOIN staffel.instances i USING (id)
WHERE n.id = ANY ($1) AND n.ended_at IS NOT NULL
ORDER BY n.id
