SELECT space, position, keys, fields, lease, leased_until, takes, t.instance_id, t.serial
FROM unnest($1::uuid[], $2::bigint[]) link(instance_id, serial),
LATERAL (SELECT * FROM tuple WHERE instance_id = link.instance_id AND serial = link.serial OFFSET 0) t
