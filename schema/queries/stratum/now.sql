SELECT clock_timestamp(), generation FROM domain
