WITH processes AS (SELECT p.id FROM process p JOIN deployment d ON d.id = p.deployment_id WHERE d.key = $1)
SELECT EXISTS (SELECT FROM instance WHERE process_id = ANY (ARRAY(TABLE processes)) AND status IN ('running', 'suspended'))
    OR EXISTS (SELECT FROM history_move JOIN deployment d ON d.id = deployment_id WHERE d.key = $1)
    OR EXISTS (SELECT FROM outbox WHERE process_id = ANY (ARRAY(TABLE processes)))
