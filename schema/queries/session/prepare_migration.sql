-- Held until the connection closes, so that of many workers starting at once only one migrates.
SELECT pg_advisory_lock(1398030662, 0);
CREATE SCHEMA IF NOT EXISTS staffel_private;
SET search_path = staffel_private;
