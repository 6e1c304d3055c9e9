SELECT name, version, status, key, origin, others, untold FROM deployment
WHERE key IS NOT NULL AND (status IN ('staged', 'retired') OR untold <> '{}')
ORDER BY id
