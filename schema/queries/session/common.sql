SET search_path = staffel_private;
SET jit = off;
-- A worker that is frozen, or cut off, must not hold its locks for ever.
SET idle_in_transaction_session_timeout = '20s';
-- A role's own timeouts would fail the same batch again and again.
SET statement_timeout = 0;
SET lock_timeout = 0;
-- Each statement must see what was committed while the one before it waited for a lock.
SET default_transaction_isolation = 'read committed';
