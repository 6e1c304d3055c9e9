SELECT require_slice_ends($1, $2, $3)
