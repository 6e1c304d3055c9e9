SELECT process_id, id, label, kind, line, (SELECT name FROM domain) FROM activity WHERE process_id = ANY ($1)
