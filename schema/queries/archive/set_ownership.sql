UPDATE archive SET ownership = $1
