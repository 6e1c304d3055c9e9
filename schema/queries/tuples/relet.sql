-- By ctid, since a join might be led by the table while its statistics say that it is empty.
UPDATE tuple SET lease = new.lease, leased_until = new.until, takes = new.takes
FROM (
    SELECT (SELECT ctid FROM tuple WHERE space = name COLLATE "C" AND position = place) AS place, lease, until, takes
    FROM unnest($1::text[], $2::bigint[], $3::uuid[], $4::timestamptz[], $5::integer[]) _(name, place, lease, until, takes)
    OFFSET 0) new
WHERE tuple.ctid = new.place
