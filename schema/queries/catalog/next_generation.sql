UPDATE domain SET generation = generation + 1
