-- Storing or taking a message excludes opening a receive under its key, so that the later one sees the earlier.
SELECT CASE WHEN exclusive THEN pg_advisory_xact_lock(1398030663, bucket)
            ELSE pg_advisory_xact_lock_shared(1398030663, bucket) END
FROM unnest($1::integer[], $2::boolean[]) locks(bucket, exclusive)
