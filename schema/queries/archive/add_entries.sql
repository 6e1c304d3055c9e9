INSERT INTO archive_entry (id, container, at, name, bundle, status, keys)
SELECT id, container, at, name, bundle, status, keys FROM json_populate_recordset(NULL::archive_entry, $1)
ON CONFLICT DO NOTHING
