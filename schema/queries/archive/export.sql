-- History comes as it is stored, since the view takes longer to unpack it than all the rest takes.
SELECT n.clock,
       to_jsonb(i) || jsonb_build_object('parked', 0, 'keys', ARRAY(
           SELECT jsonb_build_object('name', name, 'value', value) FROM business_key
           WHERE instance_id = n.id ORDER BY name, value)),
       array_to_json(ARRAY(
           SELECT json_build_object(
               'scope', s.scope, 'scope_instance', v.frame::text, 'name', s.variable, 'part', s.part, 'value', v.value)
           FROM stored_value v JOIN slot s ON s.id = v.slot AND s.process_id = v.process_id
           WHERE v.instance_id = n.id ORDER BY v.frame, v.slot)),
       ARRAY(SELECT reply FROM request WHERE instance_id = n.id AND expires_at IS NULL AND reply IS NOT NULL ORDER BY id),
       n.process_id, h.clocks, h.times, h.steps
FROM instance n
JOIN staffel.instances i USING (id)
CROSS JOIN LATERAL (
    SELECT coalesce(array_agg(clock), '{}') AS clocks, coalesce(array_agg(at), '{}') AS times,
           coalesce(array_agg(steps), '{}') AS steps
    FROM (SELECT * FROM history WHERE instance_id = n.id ORDER BY clock) stratum) h
WHERE n.id = ANY ($1) AND n.ended_at IS NOT NULL
ORDER BY n.id
