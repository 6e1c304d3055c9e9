SELECT jsonb_build_object(
    'unindexed', ARRAY(
        SELECT jsonb_build_object('deployment', d.id, 'slicing', s.key, 'queue', s.queue, 'after', s.indexed_to)
        FROM deployment d JOIN slicing s ON s.deployment_id = d.id WHERE d.status = 'active' AND s.indexed_to IS NOT NULL),
    'moves', ARRAY(
        SELECT jsonb_build_object('deployment', d.id, 'source', m.source, 'after', m.after, 'taken', m.taken)
        FROM history_move m JOIN deployment d ON d.id = m.deployment_id WHERE d.status IN ('active', 'retired')))
