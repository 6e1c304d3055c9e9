UPDATE space SET blacklist = $2 WHERE name = $1
