SELECT token FROM staffel_private.domain
