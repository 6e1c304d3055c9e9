WITH changed AS (UPDATE domain SET generation = generation + 1)
UPDATE archive SET membership = $1
