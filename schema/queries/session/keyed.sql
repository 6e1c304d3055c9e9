-- For connections that only look rows up by key. Their tables swing between empty and huge faster than statistics
-- follow, so the planner is left no plan but the index.
SET plan_cache_mode = force_generic_plan;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
SET enable_hashjoin = off;
SET enable_mergejoin = off;
SET enable_memoize = off;
-- The default method takes longer over a large value than all else that is done with it.
SELECT set_config(name, 'lz4', false) FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals);
