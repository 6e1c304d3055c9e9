UPDATE archive SET sealer = $1, sealer_until = now() + make_interval(secs => $2)
WHERE sealer = $1 OR sealer_until < now() OR NOT EXISTS (SELECT FROM worker WHERE id = sealer)
