-- Writes a container that is new, or still has the version $2. The rest is what that adds to the sums.
WITH written AS (
    INSERT INTO container AS c (id, due_at, is_at_risk, record) VALUES ($1, $3, $4, $5)
    ON CONFLICT (id) DO UPDATE
    SET version = c.version + 1, due_at = excluded.due_at, is_at_risk = excluded.is_at_risk, record = excluded.record
    WHERE c.version = $2
    RETURNING id
),
summed AS (
    UPDATE archive
    SET bytes = bytes + $6, copies = copies + $7, at_risk = at_risk + $8, arriving = arriving + $9,
        unconfirmed = unconfirmed + $10
    WHERE EXISTS (SELECT FROM written)
      AND ($6::bigint, $7::bigint, $8::bigint, $9::bigint, $10::bigint) <> (0, 0, 0, 0, 0)
)
SELECT id FROM written
