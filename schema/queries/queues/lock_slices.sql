-- Writing to a slice excludes all else, so its messages commit in the order of their positions.
SELECT CASE WHEN exclusive THEN pg_advisory_xact_lock(1398030665, bucket)
            ELSE pg_advisory_xact_lock_shared(1398030665, bucket) END
FROM unnest($1::integer[], $2::boolean[]) locks(bucket, exclusive)
