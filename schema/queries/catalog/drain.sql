-- A retired version gains no instances, so once it has none running, workers can forget it.
-- A split one may gain some from its other domains, and is left to those who ask them.
WITH drained AS (
    UPDATE deployment SET status = 'drained'
    WHERE id IN (
        SELECT id FROM deployment d
        WHERE status = 'retired' AND key IS NULL AND NOT EXISTS (
            SELECT FROM process p,
            LATERAL (SELECT FROM instance WHERE process_id = p.id AND status IN ('running', 'suspended') LIMIT 1) running
            WHERE p.deployment_id = d.id) AND NOT EXISTS (
            -- The calls of its gateways need their settings.
            SELECT FROM process p,
            LATERAL (SELECT FROM outbox WHERE is_of_queues(id) AND process_id = p.id AND kind = 'call' LIMIT 1) calls
            WHERE p.deployment_id = d.id)
        FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING id
)
UPDATE domain SET generation = generation + 1 WHERE EXISTS (SELECT FROM drained)
