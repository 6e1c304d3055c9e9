-- Looks at a queue's next messages, and deletes those that are too old and that none of its slicings shows. Returns
-- where to go on, unless it has met one that is young enough.
WITH next AS MATERIALIZED (
    SELECT position, at < now() - make_interval(secs => $4) AS is_old FROM queued
    WHERE queue = $1 AND position > $2
      AND EXISTS (SELECT FROM deployment WHERE id = $5 AND status = 'active')
      AND NOT EXISTS (SELECT FROM slicing WHERE deployment_id = $5 AND queue = $1 AND indexed_to IS NOT NULL)
    ORDER BY position LIMIT $3::integer
), removed AS (
    DELETE FROM queued
    WHERE queue = $1 AND position = ANY (ARRAY(
        SELECT position FROM next
        WHERE is_old AND NOT EXISTS (
            SELECT FROM (SELECT * FROM slice_entry WHERE -position = -next.position OFFSET 0) e
            JOIN unnest($6::bigint[], $7::integer[], $8::float8[]) kept(slicing, last, seconds) ON kept.slicing = e.slicing
            WHERE (seconds IS NULL OR e.at > now() - make_interval(secs => seconds))
              AND (last IS NULL OR NOT EXISTS (
                  SELECT FROM slice_entry newer
                  WHERE newer.slicing = e.slicing AND newer.key = e.key AND newer.position > e.position
                  OFFSET last - 1))
            OFFSET 0)))
    RETURNING -position
), entries AS (DELETE FROM slice_entry WHERE -position = ANY (ARRAY(TABLE removed)))
SELECT CASE WHEN count(*) FILTER (WHERE is_old) = $3::integer THEN max(position) END FROM next
