SELECT description FROM domain
