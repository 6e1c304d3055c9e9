UPDATE history_move SET after = $4, taken = $5 WHERE (deployment_id, source, after) = ($1, $2, $3)
