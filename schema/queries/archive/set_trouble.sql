UPDATE archive SET trouble = $1 WHERE trouble IS DISTINCT FROM $1
