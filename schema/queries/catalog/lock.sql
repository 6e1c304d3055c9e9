SELECT pg_advisory_xact_lock(1398030662, 1)
