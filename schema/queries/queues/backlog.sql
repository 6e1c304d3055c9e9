-- A parcel has the number of its queue where a call has that of its partner.
SELECT d.name, a.kind, a.label, sum(o.waiting)::bigint, sum(o.parked)::bigint
FROM (
    SELECT process_id, coalesce(activity, partner) AS activity, count(*) - count(parked_id) AS waiting, count(parked_id) AS parked
    FROM outbox WHERE is_of_queues(id) GROUP BY 1, 2) o
JOIN activity a ON a.process_id = o.process_id AND a.id = o.activity
JOIN process p ON p.id = o.process_id
JOIN deployment d ON d.id = p.deployment_id
GROUP BY 1, 2, 3
