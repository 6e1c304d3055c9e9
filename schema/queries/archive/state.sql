SELECT jsonb_build_object(
    'now', now(), 'membership', membership, 'ownership', ownership, 'trouble', trouble,
    'totals', jsonb_build_object(
        'bytes', bytes, 'copies', copies, 'at_risk', at_risk, 'arriving', arriving, 'unconfirmed', unconfirmed),
    'nodes', (SELECT coalesce(jsonb_object_agg(name, known), '{}') FROM archive_node))
FROM archive
