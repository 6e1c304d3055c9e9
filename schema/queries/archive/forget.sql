WITH sealed AS (DELETE FROM sealed_instance WHERE container = $1)
DELETE FROM archive_entry WHERE container = $1
