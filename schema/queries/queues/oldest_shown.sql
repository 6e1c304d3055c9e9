-- The position from which a slice shows its messages.
SELECT greatest(
    (SELECT position FROM slice_entry WHERE slicing = $1 AND key = $2 AND $3::integer IS NOT NULL ORDER BY position DESC OFFSET $3 - 1 LIMIT 1),
    (SELECT position + 1 FROM slice_entry
     WHERE slicing = $1 AND key = $2 AND $4::float8 IS NOT NULL AND at <= now() - make_interval(secs => $4)
     ORDER BY position DESC LIMIT 1),
    0)
