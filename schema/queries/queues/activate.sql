-- What the last version has indexed stays so, and an empty queue has nothing to index.
UPDATE slicing s
SET indexed_to = CASE WHEN EXISTS (SELECT FROM queued WHERE queue = s.queue) THEN (
    SELECT CASE WHEN count(*) = 0 THEN 0 ELSE max(indexed_to) END FROM slicing
    WHERE (key, queue) = (s.key, s.queue) AND deployment_id = (
        SELECT id FROM deployment WHERE name = $2 AND id <> $1 AND status IN ('retired', 'drained') ORDER BY version DESC LIMIT 1)
) END
WHERE deployment_id = $1
