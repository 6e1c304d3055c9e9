SELECT name FROM deployment WHERE status = 'active' AND $1 = ANY (others) ORDER BY name LIMIT 1
