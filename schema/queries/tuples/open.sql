SELECT name, blacklist,
       (SELECT min(leased_until) FROM tuple WHERE space = name COLLATE "C" AND leased_until IS NOT NULL),
       (SELECT nextval('tuple_position'))
FROM space
WHERE name = ANY ($1)
