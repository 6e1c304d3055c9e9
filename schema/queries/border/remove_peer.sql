WITH changed AS (UPDATE domain SET generation = generation + 1)
DELETE FROM peer WHERE name = $1
