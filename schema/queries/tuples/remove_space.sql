WITH tuples AS (DELETE FROM tuple WHERE space IN ($1, $1 || '/engine') RETURNING space)
DELETE FROM space WHERE name = $1 RETURNING (SELECT count(*) FROM tuples WHERE space = $1)
