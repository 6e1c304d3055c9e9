SELECT (octet_length(i.small_values)
        + coalesce((SELECT sum(octet_length(value)) FROM large_value WHERE i.has_spilled AND instance_id = i.id), 0)
        + coalesce((SELECT sum(octet_length(steps)) FROM history WHERE instance_id = i.id), 0)
        + coalesce((SELECT sum(octet_length(reply)) FROM request WHERE instance_id = i.id AND expires_at IS NULL), 0))::bigint,
       i.id
FROM instance i
WHERE i.id = ANY ($1)
