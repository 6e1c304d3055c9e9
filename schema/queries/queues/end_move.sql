WITH ended AS (DELETE FROM history_move WHERE (deployment_id, source) = ($1, $2) RETURNING source)
UPDATE domain SET generation = generation + 1 WHERE EXISTS (SELECT FROM ended)
