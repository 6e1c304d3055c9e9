-- By ctid, which cannot change under the instance's lock, since a join might be planned as a scan of the table.
DELETE FROM page WHERE ctid = ANY (ARRAY(
    SELECT page.ctid
    FROM unnest($1::uuid[], $2::bigint[]) gone(instance_id, number),
    LATERAL (SELECT ctid FROM page WHERE instance_id = gone.instance_id AND number = gone.number OFFSET 0) page))
