DELETE FROM tuple WHERE ctid = ANY (ARRAY(
    SELECT (SELECT ctid FROM tuple WHERE space = $1 AND position = place) FROM unnest($2::bigint[]) place))
