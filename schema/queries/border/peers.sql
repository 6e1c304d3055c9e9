SELECT name, amqp_url, key FROM peer ORDER BY name COLLATE "C"
