SELECT record FROM container WHERE id < $1 AND (is_at_risk OR NOT $2) ORDER BY id DESC LIMIT $3::integer
