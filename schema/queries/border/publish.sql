UPDATE domain SET description = $1
