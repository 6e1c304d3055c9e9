-- A deployment waits for the transactions that route messages, so none starts an instance of a retired version.
SELECT pg_advisory_xact_lock_shared(1398030662, 1)
