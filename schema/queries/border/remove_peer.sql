DELETE FROM peer WHERE name = $1
