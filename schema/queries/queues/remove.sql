WITH removed AS (DELETE FROM queued WHERE queue = ANY ($1) AND position = ANY ($2) RETURNING -position)
DELETE FROM slice_entry WHERE -position = ANY (ARRAY(TABLE removed))
