WITH chosen AS MATERIALIZED (
    SELECT i.id, i.process_id, i.status,
           (SELECT d.key IS NOT NULL FROM process p JOIN deployment d ON d.id = p.deployment_id
            WHERE p.id = i.process_id) AS is_split
    FROM instance i
    WHERE i.id = ANY ($1) AND i.ended_at IS NOT NULL AND i.status <> 'purged'
    FOR UPDATE OF i SKIP LOCKED
),
variables AS (DELETE FROM large_value WHERE instance_id = ANY (ARRAY(SELECT id FROM chosen))),
steps AS (DELETE FROM history WHERE instance_id = ANY (ARRAY(SELECT id FROM chosen))),
tuples AS (DELETE FROM tuple WHERE instance_id = ANY (ARRAY(SELECT id FROM chosen))),
keys AS (DELETE FROM business_key WHERE instance_id = ANY (ARRAY(SELECT id FROM chosen))),
requests AS (DELETE FROM request WHERE instance_id = ANY (ARRAY(SELECT id FROM chosen)) AND expires_at IS NULL),
whole AS (DELETE FROM instance WHERE id = ANY (ARRAY(SELECT id FROM chosen WHERE NOT is_split))),
split AS (
    UPDATE instance SET status = 'purged', state = '', small_values = '', fault = NULL, fault_namespace = NULL
    WHERE id = ANY (ARRAY(SELECT id FROM chosen WHERE is_split))
),
counted AS (
    INSERT INTO census (worker_id, minute, process_id, running, suspended, completed, faulted, terminated)
    SELECT gen_random_uuid(), '-infinity', process_id, 0, 0, -count(*) FILTER (WHERE status = 'completed'),
           -count(*) FILTER (WHERE status = 'faulted'), -count(*) FILTER (WHERE status = 'terminated')
    FROM chosen
    GROUP BY process_id
)
SELECT count(*) FROM chosen
