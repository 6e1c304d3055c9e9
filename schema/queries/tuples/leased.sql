SELECT space, position, keys, fields, lease, leased_until, takes, instance_id, serial FROM tuple WHERE lease = ANY ($1)
