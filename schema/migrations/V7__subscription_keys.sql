-- While the table was empty at its last vacuum, the planner took this index for lookups by instance too, and each of
-- them read it whole. The condition is always true, but only a query that gives a key implies it.
DROP INDEX subscription_by_key;
CREATE INDEX subscription_by_key ON subscription (key, is_suspended, instance_id, serial, arm) WHERE key IS NOT NULL;
