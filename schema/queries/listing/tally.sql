-- What the instances $1 did here, and how large their values are. $2 is as $3 in recent.sql.
WITH chosen AS MATERIALIZED (
    SELECT i.id, i.process_id
    FROM instance i
    JOIN process p ON p.id = i.process_id
    JOIN deployment d ON d.id = p.deployment_id
    WHERE i.id = ANY ($1::uuid[]) AND ($2::text IS NULL OR $2 = ANY (d.others))
), steps AS (
    SELECT a.label AS activity, a.kind, a.line, step ->> 1 AS event, count(*)
    FROM chosen i
    JOIN history h ON h.instance_id = i.id
    CROSS JOIN LATERAL jsonb_array_elements(h.steps::jsonb) step
    JOIN activity a ON a.process_id = i.process_id AND a.id = (step ->> 0)::integer
    GROUP BY 1, 2, 3, 4
), sizes AS (
    SELECT s.scope, s.variable, s.part, count(*) AS "values", sum(octet_length(v.value)) AS bytes
    FROM stored_value v
    JOIN slot s ON s.process_id = v.process_id AND s.id = v.slot
    WHERE v.instance_id = ANY (ARRAY(SELECT id FROM chosen))
    GROUP BY 1, 2, 3
)
SELECT jsonb_build_object(
    'steps', ARRAY(SELECT to_jsonb(steps) FROM steps),
    'sizes', ARRAY(SELECT to_jsonb(sizes) FROM sizes))
