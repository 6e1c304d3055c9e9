-- An instance's tuples with serials in a range. It holds no lock on their spaces, so it cannot go by ctid.
DELETE FROM tuple WHERE instance_id = $1 AND serial BETWEEN $2 AND $3
