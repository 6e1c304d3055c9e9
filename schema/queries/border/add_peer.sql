WITH changed AS (UPDATE domain SET generation = generation + 1)
INSERT INTO peer (name, amqp_url, key) VALUES ($1, $2, $3)
ON CONFLICT (name) DO UPDATE SET amqp_url = excluded.amqp_url, key = excluded.key
