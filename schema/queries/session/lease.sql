-- A lease matters only while the server is up, and must not wait for a busy disk.
SET synchronous_commit = off;
